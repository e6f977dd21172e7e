"""Looks at the boxed game's own board, once it has been learnt."""

from dataclasses import replace

import numpy as np

from engine.messages import _
from engine.mindz.board import Board
from engine.mindz.sighting import Sighting
from engine.mindz.words import BOT_NAMES
from engine.sighting import Unsure
from vision.artwork import ArtworkFinder
from vision.images import Image
from vision.mindz.beside import SCALES, SheetReader, TableReader
from vision.mindz.homes import find_bots
from vision.mindz.learn import LearnError, learn_board
from vision.mindz.learnt import LearntBoard, grid_of
from vision.mindz.sight import TableSight
from vision.mindz.tokens import TokenFinder
from vision.photo_backdrop import PhotoBackdrop
from vision.pose import rim
from vision.sight import CannotSee
from vision.tracker import Tracker


class BoxedSight(TableSight):
    def __init__(self, learnt: LearntBoard) -> None:
        grid = grid_of(learnt.board)
        anchors = np.array(list(grid.circles.values()))
        super().__init__(grid, backdrop := PhotoBackdrop(learnt.artwork, grid.area, anchors), grid.area)
        self._bots.paints |= learnt.paints
        self._empty, self._tokens = backdrop.empty, TokenFinder(grid, SCALES)
        self._finder, self._tracker = ArtworkFinder(learnt.artwork, grid.area, anchors, learnt.pose), Tracker(anchors)
        self._sheet, self._table = SheetReader(), TableReader(grid)
        self._has_sheet = False

    def _read(self, image: Image, learn: bool) -> Sighting:
        pose = self._tracker.track(image, lambda: self._finder.find(image))
        scene = self._scene(image, pose, learn)
        bots = find_bots(scene, self._empty, self._grid, self._bots)
        tokens = self._tokens.find(scene, bots.values())
        self._check_board(scene)
        laid = self._sheet.read(scene)
        # In mid-match, a sheet that has vanished is under something. Cards elsewhere must not begin to count.
        if laid is None and self._has_sheet and not learn:
            raise CannotSee("sight.no_tray")
        self._has_sheet = laid is not None
        laid = laid or self._table.read(scene, learn=learn)
        beside = (self._sheet if self._has_sheet else self._table).field
        self.field = np.vstack([pose.to_frame(rim(self._grid.area)), *([] if beside is None else [beside])])
        return Sighting({colour: bot.circle for colour, bot in bots.items()}, tokens, *laid)


def learn_and_check(empty: Image, setup: Image, board: Board) -> LearntBoard:
    """Learns the board and the Bots' paints, and refuses unless the set-up photo then reads as it should."""
    learnt = learn_board(empty, setup, board)
    sight = BoxedSight(learnt)
    seen = sight.look(setup, learn=True)
    if isinstance(seen, Unsure):
        raise LearnError(
            _("the two photos differ in more than the Bots: keep the light the same, and hands out of view")
        )
    for colour, start in board.start.items():
        if seen.bots.get(colour) != start:
            text = _("{bot} cannot be seen on {circle}, which the layout gives as its START")
            raise LearnError(text.format(bot=BOT_NAMES[colour], circle=start))
    return replace(learnt, paints=sight.paints)
