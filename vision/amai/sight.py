"""Looks at the amai! bench."""

import cv2
import numpy as np

from engine.amai.cards import SPECIALISATIONS
from engine.amai.sighting import (
    CONDITIONS_PLACE,
    DISCARDS_PLACE,
    EVENT_PLACE,
    LOST_PLACE,
    SHEET_PLACE,
    SYSTEM_PLACE,
    Sighting,
)
from engine.amai.words import CARD_WORDS
from engine.events import Json
from engine.messages import N_, Message, message
from engine.sighting import Unsure
from kit.amai.plan import MARKERS, PLAYING_AREA, distance, is_large, place_at, sighting_of
from kit.amai.prints import bench_picture
from kit.geometry import MAT_MM
from vision.amai.cards import CardFinder
from vision.backdrop import Backdrop
from vision.cards import CARD_SLACK_MM, CROP_MM
from vision.images import Image, Points
from vision.markers import MatFinder
from vision.pose import Pose, rim
from vision.scene import PER_MM, Scene, paint
from vision.sight import CannotSee, Note
from vision.tracker import Tracker

OVERHANG_MM = 15  # a card whose middle is further than this outside the playing area is not on the bench
PATCH_MM, SOLID_PERCENT = 28, 80  # a large card's own face has no patch of colour so broad and so solid

PHRASES = {
    "sight.amai.covered": N_("Something is in my way {where}."),
    "sight.amai.unread": N_(
        "I cannot read what lies {where}. Lay cards face up, side by side, with nothing over them."
    ),
    "sight.amai.lane": N_("in the {lane} lane"),
    f"sight.amai.{SHEET_PLACE}": N_("in the place for the sheet"),
    f"sight.amai.{SYSTEM_PLACE}": N_("in the place for the AI system"),
    f"sight.amai.{CONDITIONS_PLACE}": N_("among the Conditions"),
    f"sight.amai.{DISCARDS_PLACE}": N_("among the discards"),
    f"sight.amai.{LOST_PLACE}": N_("among the lost cards"),
    f"sight.amai.{EVENT_PLACE}": N_("among the Events"),
    **{f"sight.amai.{lane}": CARD_WORDS[lane][0] for lane in SPECIALISATIONS},
}


class AmaiSight:
    def __init__(self, *, stickers: bool = False) -> None:
        """With `stickers`, the cards are the boxed game's."""
        self._finder = MatFinder(MARKERS, PLAYING_AREA)
        self._tracker = Tracker(self._finder.anchors)
        self._backdrop = Backdrop(bench_picture(2 * PER_MM))
        self._stickers, self._cards = stickers, CardFinder(stickers=stickers)
        self._pose: Pose | None = None
        self.field: Points | None = None
        self.notes: list[Note] = []

    @property
    def memory(self) -> Json:
        return {}

    def recall(self, memory: Json) -> None:
        """Cards need no learning."""

    @property
    def outlines(self) -> list[Points]:
        return [self._pose.to_frame(rim((0, 0, *MAT_MM)))] if self._pose else []

    def follow(self, image: Image, t: float, *, learn: bool = False) -> Sighting | Unsure:
        return self.look(image, learn=learn)

    def flat(self, image: Image) -> Image:
        assert self._pose is not None
        return self._pose.flatten(image, (0, 0, *MAT_MM), PER_MM)

    def look(self, image: Image, *, learn: bool = False) -> Sighting | Unsure:
        self.notes = []
        try:
            return self._read(np.ascontiguousarray(image))
        except CannotSee as doubt:
            self._backdrop.forget()
            return Unsure(doubt.why)

    def _read(self, image: Image) -> Sighting:
        pose = self._pose = self._tracker.track(image, lambda: self._finder.find(image))
        self.field = pose.to_frame(rim(PLAYING_AREA))
        scene = self._backdrop.scene(image, pose)
        self.notes = scene.notes
        unread = self._cards.find(scene)
        for card, found in self._cards.found.items():
            scene.note(f"{card.kind} {card.number}", found.outline)
        if arm := scene.arm(PLAYING_AREA):
            raise CannotSee("sight.amai.covered", where=_where(*arm))
        if odd := scene.oddity(PLAYING_AREA):
            raise CannotSee("sight.amai.unread", where=_where(*odd))
        if (at := self._on_a_large_card(scene) if unread is None else unread) is not None:
            scene.note("?", at[None], CROP_MM, doubt=True)
            raise CannotSee("sight.amai.unread", where=_where(*at))
        middles = {card: self._cards.middle(card) for card in self._cards.found}
        return sighting_of({c: (x, y) for c, (x, y) in middles.items() if distance(PLAYING_AREA, x, y) <= OVERHANG_MM})

    def _on_a_large_card(self, scene: Scene) -> Points | None:
        """Where a hand or a card's back lies on a printed one, which is room enough to hide it."""
        found = self._cards.found
        if self._stickers or not any(map(is_large, found)):
            return None
        faces = np.zeros_like(scene.changed)
        for card in sorted(found, key=is_large, reverse=True):
            paint(faces, found[card].outline, CARD_SLACK_MM, int(is_large(card)))
        size = round(PATCH_MM * PER_MM / 3)
        solid = cv2.blur((faces[::3, ::3] & scene.changed[::3, ::3]) * np.uint8(100), (size, size))
        _, percent, _, at = cv2.minMaxLoc(solid)
        return np.array(at) * 3 / PER_MM if percent > SOLID_PERCENT else None


def _where(x: float, y: float) -> Message:
    name = message(f"sight.amai.{(place := place_at(x, y))}")
    return message("sight.amai.lane", lane=name) if place in SPECIALISATIONS else name
