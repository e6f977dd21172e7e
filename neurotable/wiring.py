"""Runs a table and its panel together until the user stops them."""

import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from engine.commands import COMMANDS, Command
from engine.events import Json
from firmware.devices.memory import share_one_heap
from firmware.devices.sources import Source
from firmware.devices.systemd import Watchdog, power_off
from firmware.feedback.controls import Controls
from firmware.feedback.hardware import Hardware
from firmware.settings import CameraSettings, Settings
from firmware.table.game import Game, GamesOnOffer
from firmware.table.loop import run_table
from firmware.table.recorder import Recorder
from firmware.table.table import Table
from neurotable.games import library_in
from web.app import create_app
from web.server import Panel, listen


class Live(NamedTuple):
    table: Table
    panel: Panel
    hardware: Hardware


@contextmanager
def live_table(
    game: Game[Any],
    settings: Settings,
    data: Path,
    tell: Callable[[Json], None],
    *,
    games: GamesOnOffer | None = None,
    allowed: Collection[type[Command]] = tuple(COMMANDS.values()),
) -> Iterator[Live]:
    def tell_all(verdict: Json) -> None:
        table.handle.announce(verdict)
        tell(verdict)

    share_one_heap()
    # A second table is refused before it touches the first one's lamps.
    with (
        closing(Recorder(data, photo_bytes=settings.evidence.photo_bytes)) as recorder,
        listen(settings.panel.host, settings.panel.port) as socket,
        closing(Hardware(settings, time)) as hardware,
    ):
        recorder.check_in_background()
        table = Table(game, recorder, hardware.feedback(), settings, games=games, tell=tell_all, allowed=allowed)
        library = library_in(data, recorder.report_damage)
        with closing(Panel(create_app(table.handle, library), socket)) as panel:
            yield Live(table, panel, hardware)


def run_until_stopped(live: Live, source: Source, choose: Callable[[CameraSettings], Source] | None = None) -> None:
    """Ctrl-C and SIGTERM let the step in hand finish, so nothing is cut off halfway."""
    stop, watchdog = threading.Event(), Watchdog(time)
    controls = live.hardware.buttons and Controls(live.hardware.buttons, live.table, power_off)

    def beat() -> None:
        watchdog.feed()
        if controls:
            controls.step()

    earlier = {number: signal.signal(number, lambda *_: stop.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        watchdog.notify("READY=1")
        run_table(live.table, source, stop, time, choose, beat)
        watchdog.notify("STOPPING=1")
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
