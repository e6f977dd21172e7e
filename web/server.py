"""Serves the panel with waitress, beside the table's own thread."""

import errno
import ipaddress
import logging
import socket
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from engine.errors import NeurotableError
from record.intake import MOST_BYTES

THREADS = 6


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
        self._server: Any = create_server(
            app, self._channels, sockets=[listening], threads=THREADS, max_request_body_size=MOST_BYTES + 1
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
        return f"{words}\nAnyone on this network can see the camera's picture and start or correct a match."

    def close(self) -> None:
        self._server.task_dispatcher.shutdown(timeout=1)
        # Closed from within the server's own loop, which ends when it has no channel left.
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join(2)
