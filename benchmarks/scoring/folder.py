"""Scores a folder of real photos and bug reports against its `truth.jsonl`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from engine.errors import NeurotableError, cause_of
from engine.events import Json
from engine.sighting import Unsure
from firmware.bugreport.report import read_report
from firmware.bugreport.rerun import rerun
from firmware.settings import Settings
from firmware.table.game import Game
from neurotable.games import GAMES, engines, rebuilt
from neurotable.games.plugin import Material
from record.intake import read_match
from vision.images import Image, load_photo

from .positions import read_position, score_picture
from .saved import TRUTH, Saved
from .score import Score


class Line(msgspec.Struct):
    """What a line of the truth file says, besides the position."""

    setup: str | None = None
    photo: str | None = None
    report: str | None = None
    frame: int | None = None
    clear: bool = True


class Replayed(NamedTuple):
    """A bug report, played through today's sight."""

    name: str
    game: Game[Any]
    frames: dict[int, tuple[Image, object]]  # by the number that `neurotable replay` gives, with the sighting


class Folder:
    """Takes the lines of a truth file in order, since a set-up photo holds for the photos after it."""

    def __init__(self, path: Path, game: str, material: Material, saved: Saved) -> None:
        self._path, self._plugin, self._material, self._saved = path, GAMES[game], material, saved
        self._game = self._plugin.lay_out(material, Settings())
        self._has_setup = game == "amai"  # which has no pieces to learn
        self._refused: Unsure | None = None
        self._replayed: Replayed | None = None

    def score(self) -> dict[str, Score]:
        """Of the photos together, and of each report."""
        scores: dict[str, Score] = {}
        for number, line, whole in self._lines():
            with self._blaming(number):
                if line.setup is not None:
                    self._set_up(line.setup)
                if line.photo is not None:
                    scores["photos"] = scores.get("photos", Score()) + self._photo(number, line.photo, line, whole)
                if line.report is not None:
                    one = self._frame(number, line.report, line, whole)
                    scores[line.report] = scores.get(line.report, Score()) + one
        if not scores:
            raise NeurotableError(f"{self._path / TRUTH} names no photo or report")
        return scores

    def _lines(self) -> list[tuple[int, Line, Json]]:
        try:
            text = (self._path / TRUTH).read_text("utf-8-sig")
        except OSError as error:
            raise NeurotableError(f"cannot read {self._path / TRUTH}: {error.strerror}") from error
        except UnicodeError as error:
            raise NeurotableError(f"{self._path / TRUTH} is not UTF-8 text") from error
        lines = []
        for number, words in enumerate(text.split("\n"), 1):
            if words.strip():
                with self._blaming(number):
                    line = msgspec.convert(whole := msgspec.json.decode(words, type=dict[str, Any]), Line)
                    if [line.setup, line.photo, line.report].count(None) != 2:
                        raise NeurotableError('a line has exactly one of "setup", "photo" and "report"')
                    lines.append((number, line, whole))
        return lines

    @contextmanager
    def _blaming(self, number: int) -> Iterator[None]:
        try:
            yield
        except (NeurotableError, msgspec.DecodeError, RecursionError) as error:
            raise NeurotableError(f"{self._path / TRUTH}, line {number}: {cause_of(error)}") from error

    def _set_up(self, name: str) -> None:
        if self._has_setup:  # what was learnt of other pieces must not help
            self._game = self._plugin.lay_out(self._material, Settings())
        seen = self._game.sight.look(load_photo(self._path / name), learn=True)
        self._has_setup, self._refused = True, seen if isinstance(seen, Unsure) else None

    def _photo(self, number: int, name: str, line: Line, whole: Json) -> Score:
        if not self._has_setup:
            raise NeurotableError('a line such as {"setup": "start.jpg"} must come before the first photo')
        game = self._game
        truth, image = read_position(whole, game), load_photo(self._path / name)
        if self._refused:
            score = score_picture(f"{name}, at its set-up", self._refused, truth, game, may_be_unsure=False)
        else:
            score = score_picture(name, game.sight.look(image), truth, game, may_be_unsure=not line.clear)
        if score.failures:
            self._saved.picture(game.engine.name, f"line{number}", image)
        return score

    def _frame(self, number: int, name: str, line: Line, whole: Json) -> Score:
        if self._replayed is None or self._replayed.name != name:
            self._replayed = _replay(name, self._path / name)
        _, game, frames = self._replayed
        frame = max(frames) if line.frame is None else line.frame
        if frame not in frames:
            raise NeurotableError(f"{name} has no frame {frame}: it has {', '.join(map(str, frames))}")
        (image, seen), truth = frames[frame], read_position(whole, game)
        score = score_picture(f"{name}, frame {frame}", seen, truth, game, may_be_unsure=not line.clear)
        if score.failures:
            self._saved.picture(game.engine.name, f"line{number}", image)
        return score


def _replay(name: str, path: Path) -> Replayed:
    report = read_report(path)
    game = rebuilt(report.game, report.files)
    match = read_match(report.match, engines())[0] if report.match else None
    steps = enumerate(rerun(report, match, game.engine, game.sight))
    frames = {number: (step.image, step.sighting) for number, step in steps if step.image is not None}
    if not frames:
        raise NeurotableError(f"{path} holds no frames")
    return Replayed(name, game, frames)
