"""Copies the output of running pods to the terminal. A stream that breaks goes on from its last line."""

import subprocess
import sys
import threading
from dataclasses import dataclass
from typing import IO, Self

from ..clients.kubectl import Kubectl, explain_failure_to_start
from ..config.values import Json

# Each stream is a kubectl process. Further pods wait for their turn, and then start from their first line.
_MOST_AT_ONCE = 16


@dataclass(kw_only=True)
class _Stream:
    pod: Json
    prefix: bytes
    last_stamp: bytes = b""
    """The kubelet's timestamp on the last line that was copied. All have the same width, so they compare as text."""
    process: subprocess.Popen[bytes] | None = None
    reader: threading.Thread | None = None
    is_last_attempt: bool = False
    is_complete: bool = False

    @property
    def is_open(self) -> bool:
        return self.reader is not None and self.reader.is_alive()


class Streams:
    """Use it in a `with` block, which ends the kubectl processes."""

    def __init__(self, kubectl: Kubectl, *, to_standard_error: bool = False) -> None:
        self._kubectl = kubectl
        self._output = sys.stderr.buffer if to_standard_error else sys.stdout.buffer
        self._streams: dict[str, _Stream] = {}
        self._writing = threading.Lock()
        self._failure: OSError | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for stream in self._streams.values():
            if stream.process and stream.reader:
                stream.process.kill()
                stream.reader.join(timeout=1)

    def copy(self, pod: Json, *, prefix: str, has_ended: bool) -> None:
        """Call this again and again for a pod whose container has started, until `is_copying` is false."""
        if self._failure:
            raise self._failure
        stream = self._streams.setdefault(pod["metadata"]["uid"], _Stream(pod=pod, prefix=prefix.encode()))
        open_streams = sum(other.is_open for other in self._streams.values())
        if not stream.is_open and not stream.is_complete and open_streams < _MOST_AT_ONCE:
            # kubectl also exits with 0 when a proxy closes the connection. Only a read that began after the
            # container's end is known to be whole.
            stream.is_last_attempt = has_ended
            self._open(stream)

    def is_copying(self, pod: Json) -> bool:
        stream = self._streams.get(pod["metadata"]["uid"])
        return stream is not None and not stream.is_complete

    def _open(self, stream: _Stream) -> None:
        metadata, container = stream.pod["metadata"], stream.pod["spec"]["containers"][0]["name"]
        arguments = ["logs", metadata["name"], f"--container={container}", "--follow", "--timestamps"]
        if stream.last_stamp:
            arguments.append(f"--since-time={stream.last_stamp.decode()}")
        with self._kubectl.build_command(*arguments, namespace=metadata["namespace"]) as command:
            with explain_failure_to_start():
                process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            stream.process = process
            stream.reader = threading.Thread(target=self._read, args=(stream, process), daemon=True)
            stream.reader.start()

    def _read(self, stream: _Stream, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout is not None
        with process:
            try:
                self._copy_lines(stream, process.stdout)
            except OSError as error:
                self._failure = error
                process.kill()
        if stream.is_last_attempt and process.returncode > 0:
            print(f"Some output of pod {stream.pod['metadata']['name']} could not be read.", file=sys.stderr)
        stream.is_complete = stream.is_last_attempt

    def _copy_lines(self, stream: _Stream, lines: IO[bytes]) -> None:
        # The API rounds --since-time down to a whole second, so the first lines may be repeats.
        repeats_until = stream.last_stamp
        for line in lines:
            stamp, _, text = line.partition(b" ")
            is_cut_off = not line.endswith(b"\n") and not stream.is_last_attempt
            # A line with no timestamp is the kubelet's own remark, such as that the log has gone.
            if is_cut_off or not stamp[:4].isdigit() or stamp <= repeats_until:
                continue
            stream.last_stamp = max(stream.last_stamp, stamp)
            with self._writing:
                self._output.write(stream.prefix + text.removesuffix(b"\n") + b"\n")
                self._output.flush()
