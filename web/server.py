"""Serves the panel with waitress, beside the table's own thread."""

import errno
import ipaddress
import logging
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from engine.errors import NeurotableError
from record.intake import MOST_BYTES
from web.auth.pin_store import PinStorageError, PinStore
from web.stream import MOST_STREAMS, Stream

THREADS = MOST_STREAMS + 8  # each stream holds one
CONNECTIONS = 400  # a browser opens up to six
BACKLOG_BYTES = 64 * 1024  # unsent to one viewer; beyond it, only that viewer's thread waits
STALL_MS = 30_000


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, socket.AF_INET6 if ":" in host else socket.AF_INET)[0]
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise NeurotableError(f"cannot serve the panel on {host!r}: it is not a known address") from error
    except OSError as error:
        cause = {
            errno.EADDRINUSE: f"port {port} is in use; stop the other program, or choose another with --port",
            errno.EADDRNOTAVAIL: "it is not an address of this computer",
            errno.EACCES: f"port {port} is not allowed; choose one above 1023",
        }.get(error.errno or 0, error.strerror)
        raise NeurotableError(f"cannot serve the panel on {host}: {cause}") from error


class Panel:
    def __init__(self, app: Flask, listening: socket.socket) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue of polls is no news
        self._host, self._port = listening.getsockname()[:2]
        self._channels: dict[int, Any] = {}
        self._pins: PinStore = app.extensions["pins"]
        self._stream: Stream = app.extensions["stream"]
        _drop_stalled_viewers(listening)
        self._server: Any = create_server(
            app,
            self._channels,
            sockets=[listening],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            channel_timeout=30,
            channel_request_lookahead=1,  # so that a viewer who leaves is noticed
            outbuf_high_watermark=BACKLOG_BYTES,
            outbuf_overflow=sys.maxsize,  # a long answer would go through a file, and the disk may be full
            max_request_header_size=32 * 1024,
            max_request_body_size=MOST_BYTES + 1,
            clear_untrusted_proxy_headers=False,  # they tell a proxy from the device itself
            log_socket_errors=False,  # a phone that walks out of range is no news
        )
        self._thread = threading.Thread(target=self._server.run, name="panel", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        host = "localhost" if ipaddress.ip_address(self._host).is_unspecified else self._host
        return f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"

    @property
    def directions(self) -> str:
        address, words = ipaddress.ip_address(self._host), f"The panel is at {self.url}"
        if address.is_loopback:
            return f"{words} (for a phone, add --host 0.0.0.0)"
        if address.is_unspecified:
            words += f" and, on a phone, at http://{socket.gethostname().partition('.')[0]}.local:{self._port}"
        words += "\nAnyone on this network can watch."
        try:
            if self._pins.read():
                return f"{words} The rest needs the grown-ups' PIN."
            return f"{words} To set the grown-ups' PIN from a phone, give the one-time code {self._pins.code()}"
        except PinStorageError as error:
            return f"{words} No phone can be unlocked, because {error}."

    def close(self) -> None:
        self._stream.close()
        self._server.trigger.pull_trigger(self._hang_up_on_stalled)
        self._server.task_dispatcher.shutdown(timeout=1)
        self._end_loop()
        self._thread.join(2)

    def _end_loop(self) -> None:
        """The server's own loop closes the channels, and ends when it has none left."""
        pulled = threading.Event()

        def close_channels() -> None:
            pulled.wait()  # a loop that is awake already would close the trigger before it has been pulled
            wasyncore.close_all(self._channels)

        try:
            self._server.trigger.pull_trigger(close_channels)
        finally:
            pulled.set()

    def _hang_up_on_stalled(self) -> None:
        """Their threads wait for room to write, and would not hear that the stream has closed."""
        for channel in list(self._server.active_channels.values()):
            if channel.total_outbufs_len:
                channel.handle_close()


def _drop_stalled_viewers(listening: socket.socket) -> None:
    """Waitress never times out a response. Linux can, and connections inherit these options."""
    if sys.platform == "linux":
        with suppress(OSError):  # without them, a stalled viewer only keeps its seat for longer
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_MS)
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, BACKLOG_BYTES)
