"""The recorded matches of a data folder, for the commands and the panel. It can be used while a table plays."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import tzinfo
from functools import cache, partial
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from engine import verdicts
from engine.events import Json
from engine.game import GameEngine
from engine.i18n.messages import Voice, _
from record import seats
from record.backup import restore, write_backup
from record.database import DamagedRecord
from record.evidence import Album
from record.formats.sheet import write_csv
from record.formats.text import write_text
from record.formats.whole import write_json
from record.intake import Games, Outcome, read_match, take_in
from record.lock import is_in_use
from record.match import Recorded, RecordError, Summary, fouls_that_stand
from record.search import Search
from record.store import Store

T = TypeVar("T")


class Library:
    """All that can be done with the matches of one data folder, whatever their game."""

    def __init__(
        self, folder: Path, games: Games, mend: Callable[[DamagedRecord], None], game_files: Sequence[str]
    ) -> None:
        """`mend` rescues a damaged record, or raises. `game_files` are the paths that the games keep in the folder."""
        self.folder, self.album, self._games, self._mend = folder, Album(folder), games, mend
        self._game_files = game_files

    def _use(self, job: Callable[[Store], T], *, write: bool = False) -> T:
        try:
            return self._do(job, write)
        except DamagedRecord as damage:
            self._mend(damage)
        return self._do(job, write)

    def _do(self, job: Callable[[Store], T], write: bool) -> T:
        with Store(self.folder, write=write, games=self._games) as store:
            if write:
                store.seal_newest()
            return job(store)

    def engine(self, game: str) -> GameEngine[Any]:
        if game not in self._games:
            raise RecordError(f"this Neurotable does not know the game {game!r}")
        return self._games[game]

    def voice(self, game: str) -> Voice:
        """Each game has its own, so two games may use the same key."""
        return Voice(self.engine(game).phrases, verdicts.PHRASES)

    def matches(self, *, after: str | None = None, most: int = -1) -> list[Summary]:
        return self._use(lambda store: list(store.matches(after=after, most=most)))

    def listed(
        self,
        search: str = "",
        *,
        zone: tzinfo | None = None,
        with_empty: bool = False,
        after: str | None = None,
        most: int = -1,
    ) -> list[Summary]:
        """The matches that people look for, newest first. `zone` is that of the dates in the `search`.

        One with no turn is left out, unless it is the newest and still open: its players may be about to go on.
        """
        fits = Search(search, zone, cache(self._name_in_game), self._title).fits

        def find(store: Store) -> list[Summary]:
            just_begun = [match.id for match in store.matches(most=1) if not match.over]

            def is_wanted(match: Summary) -> bool:
                return (with_empty or match.turns > 0 or match.id in just_begun) and fits(match)

            return list(store.matches(is_wanted, after=after, most=most))

        return self._use(find)

    def match(self, match_id: str) -> Recorded:
        return self._use(lambda store: store.match(match_id)).shareable

    def delete(self, match_id: str) -> None:
        found, in_play = self.match(match_id), self._use(Store.in_play)
        if in_play and in_play.id == found.id and is_in_use(self.folder):  # the table would only write it again
            raise RecordError(_("that match is on the table: pause or end it first"))
        self.album.delete(found.id)
        self._use(lambda store: store.delete(found.id), write=True)

    def take_in(self, data: bytes) -> tuple[str, Outcome]:
        match, whole = read_match(data, self._games)
        return self._use(lambda store: take_in(match, store, self.engine(match.started.game), whole=whole), write=True)

    def back_up(self, out: IO[bytes], scratch: Path, *, veiled: bool = False) -> None:
        write_backup(self.folder, self._game_files, out, scratch, veiled=veiled)

    def restore(self, path: Path) -> Counter[Outcome]:
        return self._use(lambda store: restore(path, store, self._game_files), write=True)

    def export(self, match_id: str, form: str) -> str:
        match = self.match(match_id)
        engine = self.engine(match.started.game)
        if form == "json":
            return write_json(match)
        if form == "text":
            return write_text(match, engine)
        return write_csv(match, engine, self.voice(engine.name), partial(self.name_of, match.summary))

    def name_of(self, match: Summary, player: str) -> str:
        return seats.seat_of(match, player, self._name_in_game).called

    def title_of(self, match: Summary) -> str:
        return self._title(match.game, match.level)

    def _name_in_game(self, game: str, player: str) -> str:
        return self.voice(game).say(self.engine(game).player_name(player))

    def _title(self, game: str, level: str) -> str:
        return self.voice(game).say(self.engine(game).title(level))

    def results(self) -> list[Json]:
        return seats.results(self.matches(), cache(self._name_in_game))

    def replay(self, match_id: str) -> Json:
        """A step for each event that can be told, with the scene to draw."""
        match = self.match(match_id)
        engine, voice = self.engine(match.started.game), self.voice(match.started.game)
        photos, with_cards = self.album.numbers(match.id), self.album.with_cards(match.id)
        counting = {id(event) for event in (*verdicts.turns_that_count(match.events), *fouls_that_stand(match.events))}
        steps: list[Json] = []
        for n, (entry, scene) in enumerate(zip(match.entries, engine.archive.scenes(match.events, voice), strict=True)):
            if (says := verdicts.sentence(entry.event, match.started, engine)) is None:
                steps[-1] |= scene if len(steps) == 1 else {}  # the pieces as they were first set up
                continue
            line = verdicts.verdict_line(entry.event, match.started, engine, voice)
            undone = bool(line and id(entry.event) not in counting)
            told = {"says": voice.say(says), "verdict": line, "undone": undone}
            pictured = {"photo": n in photos, "cards_photo": n in with_cards}
            steps.append({"n": n, "at": entry.at, "t": entry.event.t} | told | pictured | scene)
        return msgspec.structs.asdict(match.summary) | {
            "stage": engine.archive.stage(match.started, voice),
            "title": self.title_of(match.summary),
            "called": {player: self.name_of(match.summary, player) for player in match.started.setup.players},
            "screen": match.started.setup.screen,
            "steps": steps,
        }
