"""Feeds the table frames until it is stopped, and outlives a camera that fails or is changed."""

import logging
import threading
from collections.abc import Callable

from engine.errors import NeurotableError
from engine.i18n.messages import Message, message
from firmware.devices.camera import Camera, Clock
from firmware.devices.sources import Source
from firmware.settings import CameraSettings
from firmware.table.table import Table

log = logging.getLogger(__name__)

TICK = 0.1  # seconds between steps while there are no frames, so that commands are still answered
REOPEN_TICKS = 20


def run_table(
    table: Table,
    source: Source,
    stop: threading.Event,
    clock: Clock,
    choose: Callable[[CameraSettings], Source] | None = None,
    beat: Callable[[], None] = lambda: None,
) -> None:
    """`choose` gives another source when the camera's settings change. `beat` is called before every step."""
    told: Message | None = None
    settings = table.handle.settings.camera

    def goes_on() -> bool:
        beat()
        return not stop.is_set() and (choose is None or table.handle.settings.camera == settings)

    while not stop.is_set():
        why = message("table.film_ended")
        camera: Camera | None = None
        try:
            if choose and table.handle.settings.camera != settings:
                table.go_blind(message("table.starting"), 0)
                source = choose(settings := table.handle.settings.camera)
            camera = source.open()
            while goes_on() and (frame := camera.read()):
                table.see(frame)
                if told:
                    log.warning("The camera works.")
                    told = None
        except NeurotableError as error:
            why = message("table.no_camera", cause=str(error))
            table.go_blind(why, 0)  # now, for closing a camera that has hung may hang too
            if told != why:
                log.warning("No camera: %s.%s", error, " The table keeps trying." * source.live)
                told = why
        finally:
            if camera:
                camera.close()
        ticks = 0
        while goes_on() and not (source.live and ticks == REOPEN_TICKS):
            table.go_blind(why, TICK)
            clock.sleep(TICK)
            ticks += 1
