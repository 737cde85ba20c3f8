"""Has the name of the real server's package, so that the platform's gate loads the fake unchanged."""
