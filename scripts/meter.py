"""Runs a command, then prints the CPU seconds of its whole process tree and the peak MB of its largest process.

It is a process of its own because a child's peak memory starts from its parent's. Linux only.
"""

import ctypes
import os
import resource
import sys
import time
from contextlib import suppress

PR_SET_CHILD_SUBREAPER = 36
STRAGGLER_SECONDS = 10

# Pulumi does not wait for its plugins, or for the host that runs the program. Their time counts only if we do.
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
command = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)])
_, status = os.waitpid(command, 0)
deadline = time.monotonic() + STRAGGLER_SECONDS
with suppress(ChildProcessError):
    while time.monotonic() < deadline:
        if not os.waitpid(-1, os.WNOHANG)[0]:
            time.sleep(0.05)
    sys.exit("A process outlived the command, so its time is not known.")
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)
sys.exit(bool(status))
