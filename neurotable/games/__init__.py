"""The games that the table knows. A new one is a Box in BOXES."""

import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.errors import NeurotableError, known
from engine.events import Json
from engine.game import GameEngine
from neurotable.games.amai import AmaiBox
from neurotable.games.box import Box, Material
from neurotable.games.mindz import MindzBox

if TYPE_CHECKING:
    from firmware.table.game import Game, Games

BOXES: dict[str, Box] = {box.name: box for box in (MindzBox(), AmaiBox())}
FIRST = MindzBox.name  # where no game is named
PLAIN_NAME = re.compile(r"\w[\w.-]{0,60}")


def engines() -> dict[str, GameEngine[Any]]:
    return {name: box.engine() for name, box in BOXES.items()}


def on_offer(material: Material) -> "Games":
    from firmware.table.game import Games

    titles = {name: box.title for name, box in BOXES.items()}
    return Games(titles, lambda name, settings: BOXES[known(name, BOXES, "game")].lay_out(material, settings))


def rebuilt(name: str, files: Mapping[str, bytes]) -> "Game[Any]":
    """From a game's own `files`, as a bug report holds them."""
    if name not in BOXES:
        raise NeurotableError(f"this Neurotable does not know the game {name[:40]!r}")
    with tempfile.TemporaryDirectory() as folder:
        for file in filter(PLAIN_NAME.fullmatch, files):  # a name from a stranger's report must stay in the folder
            Path(folder, file).write_bytes(files[file])
        return BOXES[name].rebuilt(Path(folder))


def judge(question: object, material: Material) -> Json:
    name = question.get("game") if isinstance(question, dict) else None
    box = BOXES[known(name.rstrip("! "), BOXES, "game") if isinstance(name, str) else FIRST]
    return box.judge(question, material)
