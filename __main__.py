from ml_platform.program import run

run()
