"""The work behind the set-up guide. It runs on the panel's threads, so it never holds the table up."""

import threading
from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec
import numpy as np

from engine.errors import NeurotableError
from engine.events import Json
from engine.i18n.messages import _
from firmware.devices.sources import CAMERA_NAMES, plugged_in
from firmware.settings import BOARD_FOLDER
from firmware.table.guide import Guide, Handout
from firmware.table.handle import TableHandle
from firmware.table.picture import PICTURE_WIDTH
from firmware.table.requests import Configure
from vision.advice import advise_on_picture
from vision.circles import Lattice, find_lattice, lattice_between
from vision.images import Image, Points, jpeg

MAX_SIDE = 26  # circles
CELL_PIXELS = 72

Outline = list[list[float]]  # points, in shares of the picture's width and height
# Never a path: that would show any film or photo on the device.
CameraName = Annotated[str, msgspec.Meta(pattern=rf"^({CAMERA_NAMES})\Z")]


class PluggedIn(msgspec.Struct, frozen=True):
    """A camera that can be chosen."""

    source: str
    name: str


class Overview(msgspec.Struct, frozen=True, kw_only=True):
    """What the guide has to offer for the game on the table."""

    handouts: Sequence[Handout]
    cameras: Sequence[PluggedIn]
    bots: Mapping[str, str] | None  # by colour, the names of those that sight learns on their STARTs
    boxed: bool  # a boxed board can be learnt
    stickers: bool  # boxed cards need only their stickers
    learnt: bool  # a boxed board has been learnt


class ShownTip(msgspec.Struct, frozen=True):
    """One way to better the camera's view, in the table's language."""

    kind: str
    text: str
    where: Outline | None


class ShownAdvice(msgspec.Struct, frozen=True):
    """What the guide draws on the camera's picture."""

    camera: bool  # it gives pictures
    tips: Sequence[ShownTip] = ()
    outline: Outline | None = None  # of the mat


class Circles(msgspec.Struct, frozen=True):
    """The circles that were found on a boxed board."""

    columns: int
    rows: int
    circles: Sequence[tuple[int, int]]


class SettingUp:
    """Answers the guide's questions, and learns a boxed board.

    That board's photos may show the room, so they are kept only in memory, and only until it is learnt.
    """

    def __init__(self, handle: TableHandle) -> None:
        self._handle = handle
        self._photos: dict[str, Image] = {}
        self._busy = threading.Lock()  # one heavy job at a time leaves the table its share of a small computer

    def overview(self, board: str | None, paper: str) -> Overview:
        guide, settings = self._handle.game.guide, self._handle.settings
        stickers = bool(guide and guide.stickers)
        kind = settings.table.cards if stickers else board or settings.table.board
        return Overview(
            handouts=guide.handouts(kind, paper) if guide else (),
            cameras=[PluggedIn(source, name) for source, name in plugged_in().items()],
            bots=guide.bots if guide else None,
            boxed=bool(guide and guide.learn),
            stickers=stickers,
            learnt=(self._handle.folder / BOARD_FOLDER).is_dir(),
        )

    def pdf(self, file: str, paper: str) -> bytes:
        with self._busy:
            return self._guide.pdf(file, paper)

    def advice(self, board: str | None) -> ShownAdvice:
        if (image := self._handle.picture.image) is None:
            return ShownAdvice(camera=False)

        def shares(points: Points | None) -> Outline | None:
            return None if points is None else (points / image.shape[1::-1]).round(4).tolist()

        guide = self._handle.game.guide
        with self._busy:
            has_mat = guide and not (guide.learn and board == "boxed")
            advice = guide.advise(image) if guide and has_mat else advise_on_picture(image)
        tips = [ShownTip(tip.kind, _(tip.text), shares(tip.where)) for tip in advice.tips]
        return ShownAdvice(camera=True, tips=tips, outline=shares(advice.outline))

    def take_photo(self, which: str) -> None:
        if (image := self._handle.picture.image) is None:
            raise NeurotableError(_("The camera gives no picture. Check that it is plugged in."))
        self._photos[which] = image

    def picture(self, which: str) -> bytes:
        """A photo as a JPEG. "grid" is the empty board, flattened to the circles that were last offered."""
        return jpeg(self._photo(which), PICTURE_WIDTH)

    def find_circles(self) -> Circles:
        photo = self._photo("empty")
        with self._busy:
            lattice = find_lattice(photo)
        if lattice is None or max(lattice.columns, lattice.rows) > MAX_SIDE:
            raise NeurotableError(_("I cannot find the circles by myself. Please show me the corners."))
        return self._offer(lattice, photo)

    def circles_between(self, corners: Sequence[tuple[float, float]], columns: int, rows: int) -> Circles:
        photo = self._photo("empty")
        size = (photo.shape[1], photo.shape[0])
        if (lattice := lattice_between(np.array(corners) * size, columns, rows, size)) is None:
            raise NeurotableError(_("Put one mark on each of the four corners of the grid."))
        return self._offer(lattice, photo)

    def learn(self, marks: Json) -> None:
        if (learn := self._guide.learn) is None:
            raise NeurotableError(_("This game has no boxed board."))
        with self._busy:
            learn(self._photo("empty"), self._photo("setup"), marks, self._handle.folder / BOARD_FOLDER)
        self._handle.ask(Configure({"table": {"board": "boxed"}}))
        self._photos = {}

    @property
    def _guide(self) -> Guide:
        if (guide := self._handle.game.guide) is None:
            raise NeurotableError(_("This game has nothing to set up."))
        return guide

    def _photo(self, which: str) -> Image:
        if (photo := self._photos.get(which)) is None:
            raise NeurotableError(_("Take both photos of the board first."))
        return photo

    def _offer(self, lattice: Lattice, photo: Image) -> Circles:
        self._photos["grid"] = lattice.flat(photo, CELL_PIXELS)
        return Circles(lattice.columns, lattice.rows, sorted(lattice.circles))
