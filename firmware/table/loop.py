"""Feeds the table frames until it is stopped, and outlives a camera that fails."""

import logging
import threading
from contextlib import closing
from typing import Any

from engine.errors import NeurotableError
from engine.messages import message
from firmware.devices.camera import Clock
from firmware.devices.sources import Source
from firmware.table.table import Table

log = logging.getLogger(__name__)

TICK = 0.1  # seconds between steps while there are no frames, so that commands are still answered
REOPEN_TICKS = 20


def run_table(table: Table[Any], source: Source, stop: threading.Event, clock: Clock) -> None:
    told = None
    while not stop.is_set():
        why = message("table.film_ended")
        try:
            with closing(source.open()) as camera:
                while not stop.is_set() and (frame := camera.read()):
                    table.see(frame)
                    if told:
                        log.warning("The camera works.")
                        told = None
        except NeurotableError as error:
            why = message("table.no_camera", cause=str(error))
            if told != why:
                log.warning("No camera: %s.%s", error, " The table keeps trying." * source.live)
                told = why
        ticks = 0
        while not stop.is_set() and not (source.live and ticks == REOPEN_TICKS):
            table.go_blind(why, TICK)
            clock.sleep(TICK)
            ticks += 1
