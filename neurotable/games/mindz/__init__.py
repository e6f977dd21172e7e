"""Puts Coder Mindz together from its rules, kit and sight."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine import verdicts
from engine.errors import BoardError
from engine.events import Json, Setup
from engine.i18n.messages import Voice
from engine.mindz.formats.judge import judge
from engine.mindz.game import MindzEngine
from engine.mindz.players.selfplay import Result, simulate
from engine.mindz.rules.board import Board
from engine.mindz.rules.boardfile import classic, load_board
from engine.mindz.sighting import Sighting
from neurotable.games.plugin import Material

if TYPE_CHECKING:
    from firmware.devices.camera import Camera
    from firmware.settings import Settings
    from firmware.table.feed import Feed
    from firmware.table.game import Game

LAYOUT = "layout.toml"


def mindz(board: Board | None = None, learnt: Path | None = None) -> "Game[Sighting]":
    """On the printed mat of a board, or on the boxed board that was learnt into a folder."""
    from firmware.table import state
    from firmware.table.game import Game
    from kit.mindz.plan import Plan
    from neurotable.games.mindz.guide import guide
    from vision import sight
    from vision.mindz import sight as mindz_sight
    from vision.mindz.boxed import BoxedSight
    from vision.mindz.learnt import FILES, load_learnt

    voice = Voice(MindzEngine.phrases, sight.PHRASES, mindz_sight.PHRASES, state.PHRASES, verdicts.PHRASES)
    if learnt is None:
        plan = Plan(board or classic())
        layout = {LAYOUT: plan.board.source.encode()}
        return Game(MindzEngine(plan.board), mindz_sight.MindzSight(plan), voice, layout, guide(plan))
    boxed = load_learnt(learnt)
    if board not in (None, classic(), boxed.board):
        raise BoardError(f"{learnt} was learnt with another layout: leave out --layout, or learn it again")
    files = {name: (learnt / name).read_bytes() for name in FILES}
    return Game(MindzEngine(boxed.board), BoxedSight(boxed), voice, files, guide(None))


class MindzPlugin:
    name, title, first_level = MindzEngine.name, "Coder Mindz", "1.1"
    demo_players: tuple[str, ...] = ("turquoise", "red", "purple")

    def engine(self) -> MindzEngine:
        return MindzEngine(classic())

    def lay_out(self, material: Material, settings: "Settings") -> "Game[Sighting]":
        from firmware.settings import BOARD_FOLDER

        boxed = material.data / BOARD_FOLDER if material.data and settings.table.board == "boxed" else None
        return mindz(material.board, material.learnt or boxed)

    def rebuilt(self, folder: Path) -> "Game[Sighting]":
        return mindz(load_board(folder / LAYOUT)) if (folder / LAYOUT).exists() else mindz(learnt=folder)

    def judge(self, question: object, material: Material) -> Json:
        return judge(question, material.board or classic())

    def simulate(self, material: Material, setup: Setup, bots: Sequence[str], matches: int) -> Iterator[Result]:
        seed, board = setup.seed or 0, material.board or classic()
        return simulate(setup.level, bots, matches, seed, setup.house_rules, board, advanced=setup.advanced)

    def printed(self, material: Material, paper: str, *, art: bool) -> dict[str, bytes]:
        from firmware.settings import Settings, load_settings
        from kit.mindz import prints
        from kit.mindz.plan import Plan
        from kit.mindz.strip import strip_template

        plan, settings = (
            Plan(material.board or classic()),
            load_settings(material.data) if material.data else Settings(),
        )
        template = {"led-template.pdf": strip_template(plan, paper, settings.strip.order)}
        return prints.pdfs(plan, paper) | template | (prints.art(plan) if art else {})

    def demo_camera(self, material: Material, feed: "Feed") -> "Camera":
        from neurotable.sim.mindz.demo import DemoCamera

        return DemoCamera(material.board or classic(), feed)
