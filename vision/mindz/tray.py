"""Reads the cards in the tray, and the die on its pad."""

import math

import cv2
import numpy as np

from engine.mindz.cards import Card
from kit.codes import MODULE_MM, MODULES, modules
from kit.mindz.payloads import CARDS
from kit.mindz.plan import CARD_MM, CODE_DOWN_MM, DIE_PAD, DIE_PAD_MM, FUNCTION_SLOTS, SLOTS, TRAY_AREA
from vision import die
from vision.codes import Code, coax_codes, find_codes
from vision.images import Image, Points, disc
from vision.pose import Box
from vision.scene import PER_MM, Scene, around, window
from vision.sight import CannotSee

ALL_SLOTS = SLOTS + FUNCTION_SLOTS
CODE_PER_MM = 3  # nearly five pixels to a module, where both decoders do best
CODE_ROOM_MM = 12  # round the tray, for a card that hangs over its edge
OCCUPIED_MM2 = 60  # of unexplained change in a slot
ON_THE_PAD = 0.13  # how far a thing's brightness is from the pad's, in some channel
SMALLEST_DIE_MM2 = 20
DIE_ROOM_MM = 16  # round the pad, for a die that leans over its edge


def read_cards(scene: Scene) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The cards in the tray and in the Function slots, in slot order."""
    places: dict[Card, Points] = {}
    grey = cv2.cvtColor(scene.frame, cv2.COLOR_BGR2GRAY)

    def take(code: Code, picture: Image, box: Box) -> bool:
        if code.text not in CARDS or CARDS[code.text] in places:
            return False
        outline = _card_outline(code, picture) / CODE_PER_MM + box[:2]
        places[CARDS[code.text]] = outline.mean(0)
        scene.explain(outline, 3)
        return True

    def occupied(box: Box) -> bool:
        left = cv2.subtract(scene.changed[window(box)], scene.explained[window(box)])
        return cv2.countNonZero(left) > OCCUPIED_MM2 * PER_MM**2

    if occupied(TRAY_AREA):
        tray = _grown(TRAY_AREA, CODE_ROOM_MM)
        picture = scene.pose.flatten(grey, tray, CODE_PER_MM)
        for code in find_codes(picture):
            take(code, picture, tray)
    for x, y in ALL_SLOTS:
        slot = (x - CARD_MM[0] / 2, y - CARD_MM[1] / 2, x + CARD_MM[0] / 2, y + CARD_MM[1] / 2)
        if occupied(slot):
            box = _grown(slot, CODE_ROOM_MM)
            picture = scene.pose.flatten(grey, box, CODE_PER_MM, cv2.INTER_CUBIC)
            any(take(code, picture, box) for code in coax_codes(picture, MODULE_MM * CODE_PER_MM))
    order = sorted((nearest_slot(at), at[0], card) for card, at in places.items())
    return (
        tuple(card for slot, _, card in order if slot < len(SLOTS)),
        tuple(card for slot, _, card in order if slot >= len(SLOTS)),
    )


def nearest_slot(point: Points | tuple[float, float]) -> int:
    return min(range(len(ALL_SLOTS)), key=lambda slot: math.dist(ALL_SLOTS[slot], point))


def _grown(box: Box, mm: float) -> Box:
    return box[0] - mm, box[1] - mm, box[2] + mm, box[3] + mm


def _card_outline(code: Code, picture: Image) -> Points:
    """The card's corners. Decoders do not agree on which corner of a code is first, so its modules decide."""
    corners = code.corners if cv2.contourArea(code.corners.astype(np.float32), True) > 0 else code.corners[::-1]
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * MODULES - 0.5
    to_picture = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
    seen = cv2.warpPerspective(picture, to_picture, (MODULES, MODULES), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)
    dark = np.array(modules(code.text), float)
    turns = min(range(4), key=lambda n: float((np.rot90(seen, n) * (dark - dark.mean())).sum()))
    top_left, top_right, bottom_right, bottom_left = np.roll(corners, -turns, axis=0)
    down = bottom_left + bottom_right - top_left - top_right
    down *= CODE_PER_MM / np.linalg.norm(down)
    right, centre = np.array([down[1], -down[0]]), corners.mean(0) - down * CODE_DOWN_MM
    return np.array([centre + right * x * CARD_MM[0] / 2 + down * y * CARD_MM[1] / 2 for x in (-1, 1) for y in (-1, 1)])


def read_die(scene: Scene) -> int | None:
    """The top face, or None for an empty pad."""
    pad = cv2.medianBlur(scene.colour[window(around(DIE_PAD, DIE_PAD_MM / 2 - 1))], 5)
    # The pad is compared with itself, as printers and glare change its colour.
    ground = cv2.resize(cv2.medianBlur(np.ascontiguousarray(pad[::3, ::3]), 21), pad.shape[1::-1])
    differs = np.asarray((cv2.absdiff(pad, ground) > ON_THE_PAD * ground).any(2), np.uint8)
    things = cv2.morphologyEx(differs, cv2.MORPH_OPEN, disc(2 * PER_MM), borderValue=(0,))
    if cv2.countNonZero(things) < SMALLEST_DIE_MM2 * PER_MM**2:
        return None
    x, y, w, h = (n / PER_MM for n in cv2.boundingRect(things))
    left, top = DIE_PAD[0] - DIE_PAD_MM / 2 + 1 + x, DIE_PAD[1] - DIE_PAD_MM / 2 + 1 + y
    box = _grown((left, top, left + w, top + h), DIE_ROOM_MM)
    picture = scene.pose.flatten(scene.frame, box, die.PER_MM, cv2.INTER_CUBIC)
    where = np.zeros(picture.shape[:2], np.uint8)
    edge = 6 * die.PER_MM
    where[edge:-edge, edge:-edge] = 1
    lean = scene.pose.lean(DIE_PAD)
    face = die.top_face(picture, where, lean)
    if face is None:
        raise CannotSee("sight.die")
    centre = face.centre + box[:2]
    scene.explain(np.array([centre, centre - lean * face.size]), face.size)
    return face.pips
