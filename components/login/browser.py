"""Opens the lab's login page in a browser, and receives the page's code on this computer (RFC 8252)."""

import queue
import threading
import webbrowser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import click

from ..errors import PlatformError

_PATIENCE_SECONDS = 600


def receive_code(page: str) -> str:
    codes: queue.Queue[str] = queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            given = parse_qs(urlsplit(self.path).query).get("code")
            if not given:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"You can close this tab, and go back to your terminal.")
            codes.put(given[0])

        def log_message(self, format: str, *args: object) -> None:
            """The request's path has the code, which must not be printed."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link = f"{page}&port={server.server_port}"
        click.echo(f"Sign in at this page:\n\n  {link}\n")
        click.echo("If your browser is on another computer, press Ctrl-C and run the command with --no-browser.")
        # A browser that is started afresh may not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        try:
            return codes.get(timeout=_PATIENCE_SECONDS)
        except queue.Empty:
            raise PlatformError("Nobody signed in for ten minutes. Run `ml-platform login` again.") from None
        finally:
            server.shutdown()
