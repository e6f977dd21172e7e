"""Puts each game together from its rules, kit and sight. OpenCV is loaded only where sight is needed."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine import telling
from engine.amai import judge as amai_judge
from engine.amai import selfplay as amai_selfplay
from engine.amai import sighting as amai_sighting
from engine.amai.content import Content
from engine.amai.contentfile import FILE_NAME as CARDS
from engine.amai.contentfile import load_content, shipped
from engine.amai.opening import LEVEL
from engine.amai.rules import AmaiRules
from engine.errors import BoardError, NeurotableError, known
from engine.events import Json
from engine.game import Rules
from engine.messages import Voice
from engine.mindz import judge as mindz_judge
from engine.mindz import selfplay as mindz_selfplay
from engine.mindz.board import Board
from engine.mindz.boardfile import classic, load_board
from engine.mindz.rules import MindzRules
from engine.mindz.sighting import Sighting

if TYPE_CHECKING:
    from firmware.table.game import Game, Games

TITLES = {MindzRules.name: "Coder Mindz", AmaiRules.name: "amai!"}
FIRST_LEVELS = {MindzRules.name: "1.1", AmaiRules.name: LEVEL}
LAYOUT, STICKERS = "layout.toml", "stickers"


def rulebooks() -> dict[str, Rules[Any]]:
    """For recorded matches, each of which brings its own board or cards."""
    return {MindzRules.name: MindzRules(classic()), AmaiRules.name: AmaiRules(shipped())}


def mindz(board: Board | None = None, learnt: Path | None = None) -> "Game[Sighting]":
    """On the printed mat of a board, or on the boxed board that was learnt into a folder."""
    from firmware.table import state
    from firmware.table.game import Game
    from kit.mindz.plan import Plan
    from neurotable.mindz_guide import guide
    from vision import sight
    from vision.mindz import sight as mindz_sight
    from vision.mindz.boxed import BoxedSight
    from vision.mindz.learnt import FILES, load_learnt

    voice = Voice(MindzRules.phrases, sight.PHRASES, mindz_sight.PHRASES, state.PHRASES, telling.PHRASES)
    if learnt is None:
        plan = Plan(board or classic())
        layout = {LAYOUT: plan.board.source.encode()}
        return Game(MindzRules(plan.board), mindz_sight.MindzSight(plan), voice, layout, guide(plan))
    boxed = load_learnt(learnt)
    if board not in (None, classic(), boxed.board):
        raise BoardError(f"{learnt} was learnt with another layout: leave out --layout, or learn it again")
    files = {name: (learnt / name).read_bytes() for name in FILES}
    return Game(MindzRules(boxed.board), BoxedSight(boxed), voice, files, guide(None))


def amai(content: Content | None = None, *, stickers: bool = False) -> "Game[amai_sighting.Sighting]":
    from firmware.table import state
    from firmware.table.game import Game
    from neurotable.amai_guide import guide
    from vision import sight
    from vision.amai import sight as amai_sight

    content = content or shipped()
    voice = Voice(AmaiRules.phrases, sight.PHRASES, amai_sight.PHRASES, state.PHRASES, telling.PHRASES)
    files = {CARDS: content.source.encode(), STICKERS: b"yes" * stickers}
    return Game(AmaiRules(content), amai_sight.AmaiSight(stickers=stickers), voice, files, guide(content))


def amai_cards(file: Path | None, data: Path | None = None) -> Content:
    """Those of the file or, without one, of the data folder's, on top of the shipped ones."""
    if file is None and data and (data / CARDS).is_file():
        file = data / CARDS
    return load_content(file) if file else shipped()


def on_offer(data: Path, board: Board | None, learnt: Path | None, cards: Path | None = None) -> "Games":
    """The games of a real table. A `learnt` board wins over the settings."""
    from firmware.table.game import Games
    from firmware.table.settings import BOARD_FOLDER, Settings

    def make(name: str, settings: Settings) -> "Game[Any]":
        if known(name, TITLES, "game") == AmaiRules.name:
            return amai(amai_cards(cards, data), stickers=settings.table.cards == "boxed")
        return mindz(board, learnt or (data / BOARD_FOLDER if settings.table.board == "boxed" else None))

    return Games(TITLES, make)


def rebuilt(name: str, files: Mapping[str, bytes]) -> "Game[Any]":
    """From a game's own `files`, as a bug report holds them."""
    from vision.mindz.learnt import FILES

    if name not in TITLES:
        raise NeurotableError(f"this Neurotable does not know the game {name[:40]!r}")
    with tempfile.TemporaryDirectory() as folder:
        for file in {LAYOUT, CARDS, *FILES} & set(files):
            Path(folder, file).write_bytes(files[file])
        if name == AmaiRules.name:
            return amai(amai_cards(None, Path(folder)), stickers=bool(files.get(STICKERS)))
        return mindz(load_board(Path(folder, LAYOUT))) if LAYOUT in files else mindz(learnt=Path(folder))


def judge(question: object, board: Board) -> Json:
    """A question that names no game is about Coder Mindz."""
    name = question.get("game") if isinstance(question, dict) else None
    is_amai = isinstance(name, str) and known(name.rstrip("! "), TITLES, "game") == AmaiRules.name
    return amai_judge.judge(question) if is_amai else mindz_judge.judge(question, board)


def simulated(
    name: str,
    level: str | None,
    bots: Sequence[str],
    matches: int,
    seed: int,
    house_rules: Sequence[str],
    board: Board,
    cards: Path | None,
    *,
    advanced: bool,
) -> Iterator[mindz_selfplay.Result | amai_selfplay.Result]:
    if name == MindzRules.name:
        return mindz_selfplay.simulate(
            level or FIRST_LEVELS[name], bots, matches, seed, house_rules, board, advanced=advanced
        )
    known(level or FIRST_LEVELS[name], [FIRST_LEVELS[name]], "level")
    return amai_selfplay.simulate(amai_cards(cards), bots, matches, seed, house_rules)


def printed(
    name: str, paper: str, board: Board, cards: Path | None, data: Path | None, *, art: bool
) -> dict[str, bytes]:
    """A game's kit, by file name."""
    from firmware.table.settings import Settings, load_settings
    from kit.amai import prints as amai_prints
    from kit.mindz import prints as mindz_prints
    from kit.mindz.plan import Plan
    from kit.mindz.strip import strip_template

    if name == AmaiRules.name:
        content = amai_cards(cards, data)
        return amai_prints.pdfs(content, paper) | (amai_prints.art(content) if art else {})
    plan, order = Plan(board), (load_settings(data) if data else Settings()).strip.order
    template = {"led-template.pdf": strip_template(plan, paper, order)}
    return mindz_prints.pdfs(plan, paper) | template | (mindz_prints.art(plan) if art else {})
