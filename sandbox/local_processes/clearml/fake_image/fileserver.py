"""Has the name of the real file server's module, so that the pod's gunicorn and the gate load the fake unchanged."""

import os

from sandbox.local_processes.clearml.fake_files import application

app = application(os.environ)
