"""The names that the log keeper shares with the stack and with `ml-platform`."""

KEEPER = "log-keeper"
FOLDER = "job-logs"
"""The folder of a team's bucket that has a folder for each Job."""
KEEP_LOGS = "ml-platform.io/keep-logs"
"""An annotation on a Job's pods. With the value `false`, their logs are not copied."""
