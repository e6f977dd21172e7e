"""Runs a table and its panel together until the user stops them."""

import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from engine.commands import COMMANDS, MatchCommand
from engine.events import Json
from firmware.devices.lamps import open_lamps
from firmware.devices.sources import Source
from firmware.table.game import Game
from firmware.table.loop import run_table
from firmware.table.settings import Settings
from firmware.table.table import Table
from record.store import Store
from web.app import create_app
from web.server import Panel, listen


@contextmanager
def live_table(
    game: Game[Any],
    settings: Settings,
    data: Path,
    tell: Callable[[Json], None],
    *,
    allowed: Collection[type[MatchCommand]] = tuple(COMMANDS.values()),
) -> Iterator[tuple[Table[Any], Panel]]:
    # The port goes first: a second table that is refused must not touch the first one's lamps.
    with (
        listen(settings.panel.host, settings.panel.port) as socket,
        Store(data, write=True) as store,
        closing(open_lamps(settings.lamps.pins)) as lamps,
    ):
        table = Table(game, store, lamps, tell=tell, allowed=allowed)
        with closing(Panel(create_app(table.feed, settings.panel.host), socket)) as panel:
            yield table, panel


def run_until_stopped(table: Table[Any], source: Source) -> None:
    """Ctrl-C and SIGTERM let the step in hand finish, so nothing is cut off halfway."""
    stop = threading.Event()
    earlier = {number: signal.signal(number, lambda *_: stop.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        run_table(table, source, stop, time)
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
