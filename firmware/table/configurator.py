"""Changes the settings of a running table."""

from contextlib import suppress

from engine.errors import NeurotableError
from firmware.settings import changed, save_changes
from firmware.table.game import GamesOnOffer
from firmware.table.handle import TableHandle
from firmware.table.match_manager import MatchManager
from firmware.table.recorder import Recorder
from firmware.table.requests import SettingsChanges

SHAPE_THE_GAME = {"board", "cards", "game"}  # keys of the section `table`


class Configurator:
    """Puts changed settings into force, and saves them."""

    def __init__(self, handle: TableHandle, manager: MatchManager, recorder: Recorder, games: GamesOnOffer) -> None:
        self._handle, self._manager, self._recorder, self._games = handle, manager, recorder, games

    def configure(self, changes: SettingsChanges) -> None:
        """If any part fails, nothing is changed."""
        settings, game = changed(self._handle.settings, changes), None
        keys = changes.get("table", {}).keys()
        if keys & SHAPE_THE_GAME:
            chosen = settings.table.game if "game" in keys else None
            game = self._games.make(chosen or self._manager.game.engine.name, settings)
            if game.warnings and changes["table"].get("board") == "boxed":
                raise NeurotableError(" ".join(map(game.voice.say, game.warnings)))
        save_changes(self._recorder.folder, changes)
        self._handle.settings = settings
        self._recorder.cap_photos(settings.evidence.photo_bytes)
        if game:
            self._manager.lay_out(game)

    def choose_game(self, name: str) -> None:
        game = self._games.make(name, self._handle.settings)
        self._manager.lay_out(game)
        with suppress(NeurotableError):  # a card that takes nothing must not stop a game
            save_changes(self._recorder.folder, {"table": {"game": game.engine.name}})
