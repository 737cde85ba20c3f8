"""The application that the pod's gunicorn serves."""

import os

from sandbox.local_processes.clearml.fake_server import FakeServer

app = FakeServer(os.environ)
