"""The researcher's commands: `submit`, `shell`, `logs` and `cancel`. They reach the cluster only through kubectl.

A *submission* is what one `submit` or `shell` makes: one Job, or one for each run of a sweep, and the uploaded code.
"""
