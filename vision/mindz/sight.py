"""Looks at a Coder Mindz table."""

from abc import ABC, abstractmethod
from contextlib import suppress

import msgspec
import numpy as np

from engine.events import Json
from engine.messages import N_
from engine.mindz.sighting import Sighting
from engine.sighting import Unsure
from kit.geometry import MAT_MM
from kit.mindz.plan import BOARD_AREA, TRAY_AREA, Grid, Plan, Tray
from kit.mindz.prints import mat_picture
from vision.backdrop import Backdrop
from vision.comparer import Comparer
from vision.images import Image, Points
from vision.markers import MatFinder
from vision.mindz.bots import BotFinder, nearest_circle
from vision.mindz.paints import Paint
from vision.mindz.tokens import TokenFinder
from vision.mindz.tray import TrayReader
from vision.pose import Box, Pose, rim
from vision.scene import PER_MM, Scene
from vision.sight import CannotSee, Note
from vision.tracker import Tracker

PLAYING_AREA = (*BOARD_AREA[:2], *TRAY_AREA[2:])

PHRASES = {
    "sight.covered": N_("Something is in my way near {circle}."),
    "sight.twice": N_("Two things look like {bot}, at {one} and {other}. Take away the one that is not."),
    "sight.between": N_("{bot} is between circles, near {circle}. Stand it in the middle of one."),
    "sight.lying": N_("{bot} has fallen over, near {circle}. Stand it up."),
    "sight.at_home": N_("I cannot tell whether {bot} is on {circle}. If it is, stand it in the middle."),
    "sight.beside": N_("I cannot read a card beside the board. Lay it flat and face up, with nothing over it."),
    "sight.no_tray": N_("I cannot see the tray sheet. Lay it beside the board, with its black squares in view."),
    "sight.token_between": N_("A token is between circles, near {circle}. Lay it in the middle of one."),
    "sight.slot": N_("I cannot read slot {slot}. Lay one card there, face up, with nothing over it."),
    "sight.function_slot": N_("I cannot read Function slot {slot}. Lay one card there, face up, with nothing over it."),
}


class TableSight(ABC):
    """What the printed mat's sight and a boxed board's have in common."""

    def __init__(self, grid: Grid, backdrop: Comparer, mat: Box) -> None:
        self._mat = mat
        self._pose: Pose | None = None
        self._grid, self._backdrop, self._bots = grid, backdrop, BotFinder(grid)
        self.field: Points | None = None
        self.notes: list[Note] = []

    @property
    def paints(self) -> dict[str, Paint]:
        return dict(self._bots.paints)

    @property
    def memory(self) -> Json:
        return {"paints": msgspec.to_builtins(self.paints)}

    def recall(self, memory: Json) -> None:
        with suppress(msgspec.ValidationError):
            paints = msgspec.convert(memory.get("paints"), dict[str, Paint])
            self._bots.paints |= {colour: paints[colour] for colour in self.paints if colour in paints}

    @property
    def outlines(self) -> list[Points]:
        return [self._pose.to_frame(rim(self._mat))] if self._pose else []

    def follow(self, image: Image, t: float, *, learn: bool = False) -> Sighting | Unsure:
        return self.look(image, learn=learn)

    def flat(self, image: Image) -> Image:
        assert self._pose is not None
        return self._pose.flatten(image, self._mat, PER_MM)

    @abstractmethod
    def _read(self, image: Image, learn: bool) -> Sighting:
        """Raises CannotSee."""

    def look(self, image: Image, *, learn: bool = False) -> Sighting | Unsure:
        known, self.notes = self.paints, []
        try:
            return self._read(np.ascontiguousarray(image), learn)
        except CannotSee as doubt:
            self._bots.paints = known  # what stood on the START may have been a sleeve
            self._backdrop.forget()
            return Unsure(doubt.why)

    def _scene(self, image: Image, pose: Pose, learn: bool) -> Scene:
        """An arm is named first: its fingers and sleeve would be taken for all sorts of pieces."""
        scene = self._backdrop.scene(image, pose)
        self.notes, self._pose = scene.notes, pose
        if arm := scene.arm(self._grid.area):
            raise CannotSee("sight.covered", circle=nearest_circle(self._grid, arm)[0])
        if learn:
            self._bots.learn(scene)
        return scene

    def _check_board(self, scene: Scene) -> None:
        if odd := scene.oddity(self._grid.area):
            raise CannotSee("sight.covered", circle=nearest_circle(self._grid, odd)[0])


class MindzSight(TableSight):
    """For the printed mat."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, Backdrop(mat_picture(plan, 2 * PER_MM)), (0, 0, *MAT_MM))
        self._finder = MatFinder(plan.markers, PLAYING_AREA)
        self._tracker = Tracker(self._finder.anchors)
        self._tray = TrayReader(Tray())
        self._tokens = TokenFinder(plan)

    def _read(self, image: Image, learn: bool) -> Sighting:
        pose = self._tracker.track(image, lambda: self._finder.find(image))
        self.field = pose.to_frame(rim(PLAYING_AREA))
        scene = self._scene(image, pose, learn)
        bots = self._bots.find(scene)
        tokens = self._tokens.find(scene, bots.values())
        self._check_board(scene)
        return Sighting({colour: bot.circle for colour, bot in bots.items()}, tokens, *self._tray.read(scene))
