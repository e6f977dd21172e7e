"""What the table tells systemd. Outside a service, it does nothing."""

import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from firmware.devices.camera import Clock
from firmware.devices.pins import DeviceError


class Watchdog:
    def __init__(self, clock: Clock, environment: Mapping[str, str] = os.environ) -> None:
        self._clock, self._address = clock, environment.get("NOTIFY_SOCKET", "")
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        limit = environment.get("WATCHDOG_USEC", "")
        # A quarter of the limit, so that one slow step is not taken for a hang.
        self._interval = int(limit) / 4e6 if ours and limit.isdecimal() else None
        self._due = 0.0

    def notify(self, state: str) -> None:
        if sys.platform != "win32" and self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.setblocking(False)
                sender.sendto(state.encode(), "\0" + self._address[1:] if self._address[0] == "@" else self._address)

    def feed(self) -> None:
        """Only the table's own loop calls this, so a loop that hangs is restarted."""
        if self._interval and (now := self._clock.monotonic()) >= self._due:
            self._due = now + self._interval
            self.notify("WATCHDOG=1")


def power_off(environment: Mapping[str, str] = os.environ) -> None:
    """The service has no right to, so it leaves a file for which a unit of root's is watching."""
    try:
        if folder := environment.get("RUNTIME_DIRECTORY"):
            Path(folder, "poweroff").touch()
        else:
            subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True, capture_output=True, timeout=10)
    except (OSError, subprocess.SubprocessError) as error:
        raise DeviceError("the table is not allowed to shut this computer down") from error
