"""What is kept of a boxed board that has been learnt, and its folder. docs/formats.md gives the format."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from engine.atomic import replacing
from engine.errors import BoardError, NeurotableError
from engine.mindz.rules.board import Board
from engine.mindz.rules.boardfile import parse_board
from engine.mindz.rules.cards import COLOURS
from engine.textfiles import read_text
from kit.mindz.plan import Grid
from kit.raster import png
from vision.images import Image, load_photo
from vision.mindz.earlier_boards import EarlierBoards
from vision.mindz.paints import Paint
from vision.pose import Box, Pose
from vision.scene import PER_MM

FORMAT = 1
FILES = ("artwork.png", "board.json")
# The board's true size is not known, so its circles are taken to be this far apart.
PITCH_MM, MARGIN_MM = 42, 42


def grid_of(board: Board) -> Grid:
    return Grid(board, (MARGIN_MM, MARGIN_MM, MARGIN_MM + board.columns * PITCH_MM, MARGIN_MM + board.rows * PITCH_MM))


def photo_box(grid: Grid) -> Box:
    return 0, 0, grid.area[2] + MARGIN_MM, grid.area[3] + MARGIN_MM


@dataclass(frozen=True, eq=False)
class LearntBoard:
    board: Board
    artwork: Image  # the empty board, flattened
    pose: Pose
    paints: dict[str, Paint]


class _Version(msgspec.Struct):
    format: int


class _File(_Version):
    layout: str
    homography: Annotated[list[float], msgspec.Meta(min_length=9, max_length=9)]
    barrel: float
    size: tuple[int, int]
    paints: dict[str, Paint]


def save_learnt(learnt: LearntBoard, folder: Path) -> None:
    """A board of another layout that the folder held is kept among its earlier ones."""
    pose = learnt.pose
    file = _File(FORMAT, learnt.board.source, pose.homography.ravel().tolist(), pose.barrel, pose.size, learnt.paints)
    contents = {"artwork.png": png(learnt.artwork), "board.json": msgspec.json.format(msgspec.json.encode(file))}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _keep_earlier(folder, learnt.board, EarlierBoards(folder))
        # A board that was there before stays whole until both new files are written.
        with ExitStack() as drafts:
            for name, content in contents.items():
                draft = drafts.enter_context(replacing(folder / name))
                draft.write(content)
                draft.flush()
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise NeurotableError(f"cannot write the board to {folder}: {cause}") from error


def inherit_earlier(folder: Path, replaced: Path) -> None:
    """For a folder that is to take another's place: that one's boards join its earlier ones. Raises OSError."""
    earlier = EarlierBoards(folder)
    earlier.join(EarlierBoards(replaced))
    _keep_earlier(replaced, load_learnt(folder).board, earlier)


def _keep_earlier(folder: Path, new: Board, among: EarlierBoards) -> None:
    try:
        old = load_learnt(folder).board
    except NeurotableError:  # there is none, or none that a match could be played on
        return
    if old.fingerprint != new.fingerprint:
        among.keep(old, files_in(folder))


def files_in(folder: Path) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in FILES}


def load_learnt(folder: Path) -> LearntBoard:
    text = read_text(folder / "board.json")
    try:
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise NeurotableError(f"{folder} was learnt by a newer Neurotable")
        file = msgspec.json.decode(text, type=_File)
        board = parse_board(file.layout)
        if strangers := sorted(file.paints.keys() - set(COLOURS)):
            raise BoardError(f"no Bot is {strangers[0][:40]!r}")
    except (msgspec.DecodeError, RecursionError, BoardError) as error:
        raise NeurotableError(f"{folder / 'board.json'} is damaged ({error}): learn the board again") from error
    artwork = load_photo(folder / "artwork.png")
    if artwork.shape[1::-1] != tuple(round(mm * PER_MM) for mm in photo_box(grid_of(board))[2:]):
        raise NeurotableError(f"{folder / 'artwork.png'} has been changed: learn the board again")
    return LearntBoard(board, artwork, Pose(np.reshape(file.homography, (3, 3)), file.barrel, file.size), file.paints)
