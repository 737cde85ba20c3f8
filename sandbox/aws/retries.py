"""Answers a client's retry as its first attempt was answered.

On a busy machine the Go SDK now and then loses a reply and sends the call again. AWS would recognise most such calls
by their idempotency token, but moto would make a second resource or refuse.
"""

from collections import OrderedDict
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response

REMEMBERED = 1000


class ReplayRetries:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._replies: OrderedDict[str, Response] = OrderedDict()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        call = environ.get("HTTP_AMZ_SDK_INVOCATION_ID")
        if not call or environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return self._application(environ, start_response)
        reply = self._replies.get(call) or Response.from_app(self._application, environ, buffered=True)
        if reply.status_code < 300:
            self._replies[call] = reply
            if len(self._replies) > REMEMBERED:
                self._replies.popitem(last=False)
        return reply(environ, start_response)
