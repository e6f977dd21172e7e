import os
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress

import pytest

from firmware.devices.camera import CameraError
from firmware.devices.sources import CameraSource
from firmware.devices.systemd import Watchdog, power_off
from firmware.table.loop import TableLoop
from firmware.table.workers import AtOnce
from tests.support import FakeClock


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("run") / "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(path if request.param == "path" else f"\0{path}")
        yield listener, {"NOTIFY_SOCKET": "@" * (request.param != "path") + path, "WATCHDOG_USEC": "8000000"}


def heard(listener):
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(listener.recv(99, socket.MSG_DONTWAIT).decode())
    return messages


def test_the_loop_feeds_the_watchdog_without_a_camera_and_a_hung_loop_does_not(systemd, told):
    (listener, environment), clock = systemd, FakeClock()
    stop, hung, freed = threading.Event(), threading.Event(), threading.Event()

    def open_camera():
        if clock.now > 9:
            hung.set()
            freed.wait()
            stop.set()
        raise CameraError("it is not plugged in")

    beat, source = Watchdog(clock, environment).feed, CameraSource(open_camera, live=True)
    loop = threading.Thread(target=TableLoop(told.table, source, stop, clock, beat=beat, new_worker=AtOnce).run)
    loop.start()
    hung.wait(60)
    fed = heard(listener)
    clock.sleep(60)
    while_hung = heard(listener)
    freed.set()
    loop.join()
    assert (set(fed), len(fed) >= 5, while_hung, heard(listener)) == ({"WATCHDOG=1"}, True, [], ["WATCHDOG=1"])


def test_another_process_s_watchdog_is_not_fed(systemd):
    Watchdog(FakeClock(), systemd[1] | {"WATCHDOG_PID": "1"}).feed()
    assert heard(systemd[0]) == []


@pytest.mark.parametrize("systemd", ["path"], indirect=True)
def test_run_says_when_it_is_ready_and_when_it_stops(systemd, data):
    (listener, environment), command = systemd, f"-m neurotable run --source usb:63 --port 0 --data {data}"
    listener.settimeout(60)
    with subprocess.Popen([sys.executable, *command.split()], env=os.environ | environment) as table, closing(listener):
        try:
            said = [listener.recv(99), listener.recv(99)]
        finally:
            table.terminate()
        while said[-1] != b"STOPPING=1":
            said.append(listener.recv(99))
    assert (said[:2], table.returncode) == ([b"READY=1", b"WATCHDOG=1"], 0)


def test_the_service_asks_for_a_shutdown_with_a_file(tmp_path):
    power_off({"RUNTIME_DIRECTORY": str(tmp_path)})
    assert (tmp_path / "poweroff").exists()
