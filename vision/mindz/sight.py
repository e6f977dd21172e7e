"""Looks at a Coder Mindz table."""

import math

import cv2

from engine.messages import N_
from engine.mindz.sighting import Sighting
from engine.sighting import Unsure
from kit.geometry import MAT_MM
from kit.mindz.plan import BOARD_AREA, DIE_PAD, DIE_PAD_MM, SLOTS, TRAY_AREA, Plan
from kit.mindz.prints import mat_picture
from vision.images import Image, Points
from vision.mindz.bots import BotFinder, nearest_circle
from vision.mindz.tokens import find_tokens
from vision.mindz.tray import nearest_slot, read_cards, read_die
from vision.pose import MatFinder
from vision.scene import PER_MM, Backdrop, Scene
from vision.sight import CannotSee

PHRASES = {
    "sight.covered": N_("Something is in my way near {circle}."),
    "sight.twice": N_("Two things look like {bot}, at {one} and {other}. Take away the one that is not."),
    "sight.between": N_("{bot} is between circles, near {circle}. Stand it in the middle of one."),
    "sight.token_between": N_("A token is between circles, near {circle}. Lay it in the middle of one."),
    "sight.slot": N_("I cannot read slot {slot}. Lay one card there, face up, with nothing over it."),
    "sight.function_slot": N_("I cannot read Function slot {slot}. Lay one card there, face up, with nothing over it."),
}


class MindzSight:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._finder = MatFinder(plan.markers, (*BOARD_AREA[:2], *TRAY_AREA[2:]))
        size = (round(MAT_MM[0] * PER_MM), round(MAT_MM[1] * PER_MM))
        self._backdrop = Backdrop(cv2.resize(mat_picture(plan, 2 * PER_MM), size, interpolation=cv2.INTER_AREA))
        self._bots = BotFinder(plan)
        self.field: Points | None = None

    def look(self, image: Image, *, learn: bool = False) -> Sighting | Unsure:
        known = dict(self._bots.paints)
        try:
            pose = self._finder.find(image)
            self.field = self._finder.field(pose)
            scene = self._backdrop.scene(image, pose)
            if learn:
                self._bots.learn(scene)
            return self._read(scene)
        except CannotSee as doubt:
            self._bots.paints = known  # what stood on the START may have been a sleeve
            return Unsure(doubt.why)

    def _read(self, scene: Scene) -> Sighting:
        bots = self._bots.find(scene)
        tokens = find_tokens(scene, self._plan, list(bots.values()))
        cards, function = read_cards(scene)
        if odd := scene.oddity(BOARD_AREA):
            raise CannotSee("sight.covered", circle=nearest_circle(self._plan, odd)[0])
        die = read_die(scene)
        if odd := scene.oddity(TRAY_AREA):
            if math.dist(odd, DIE_PAD) < DIE_PAD_MM * 0.7:
                raise CannotSee("sight.die")
            if (slot := nearest_slot(odd)) < len(SLOTS):
                raise CannotSee("sight.slot", slot=slot + 1)
            raise CannotSee("sight.function_slot", slot=slot - len(SLOTS) + 1)
        return Sighting({colour: bot.circle for colour, bot in bots.items()}, tokens, cards, function, die)
