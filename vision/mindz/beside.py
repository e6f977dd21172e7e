"""Reads the cards beside a boxed board: on the kit's tray sheet or, without one, anywhere on the table."""

import cv2
import numpy as np

from engine.mindz.cards import Card
from kit.mindz.plan import SHEET_MARKERS, SHEET_TRAY, Grid
from kit.mindz.prints import tray_sheet_picture
from vision.backdrop import Backdrop
from vision.cards import CardReader
from vision.images import Image, Points
from vision.known_codes import code_spots
from vision.markers import MatFinder
from vision.mindz.cards import DECK
from vision.mindz.tray import Laid, TrayReader
from vision.pose import Box, Pose, rim
from vision.scene import PER_MM, Scene, around, grown
from vision.sight import CannotSee
from vision.tracker import Tracker

REACH_MM = 260  # from the board
SCALES = (0.8, 0.88, 0.96, 1.04, 1.12, 1.22)  # that a printed thing may seem, as the board's size is not known
CROP_MM = 36
DARKER_OR_LIGHTER = 0.25  # than the rest of the table, as a share
NOT_THE_TABLE = 0.16  # how far the colour of a hand or a sleeve is from the table's, as a share


class SheetReader:
    def __init__(self) -> None:
        self._finder = MatFinder(SHEET_MARKERS, SHEET_TRAY.area)
        self._tracker, self._tray = Tracker(self._finder.anchors), TrayReader(SHEET_TRAY, stickers=True)
        self._backdrop: Backdrop | None = None
        self.field: Points | None = None

    def read(self, board: Scene) -> Laid | None:
        """None where no such sheet is in view."""
        image = board.frame
        try:  # the sheet is too narrow to measure the lens by
            pose = self._tracker.track(image, lambda: self._finder.find(image, board.pose.barrel))
        except CannotSee as doubt:
            if doubt.why.key in ("sight.no_mat", "sight.other_game"):
                return None
            raise CannotSee("sight.no_tray") from doubt
        self.field = pose.to_frame(rim(SHEET_TRAY.area))
        self._backdrop = self._backdrop or Backdrop(tray_sheet_picture(2 * PER_MM))
        scene = self._backdrop.scene(image, pose)
        scene.notes = board.notes
        return self._tray.read(scene)


class TableReader:
    """With no sheet there is no picture of how the place should look, so it watches only where cards have been."""

    def __init__(self, grid: Grid) -> None:
        self._area = grid.area
        self._bare: tuple[Box, Image] | None = None
        self._last: list[Points] = []
        self.field: Points | None = None

    def read(self, scene: Scene, *, learn: bool) -> Laid:
        pose, box = scene.pose, self._in_view(scene.pose)
        self.field = pose.to_frame(rim(box))
        reader = CardReader(DECK, scene.frame, pose, SCALES)
        flat = pose.flatten(reader.grey, box, PER_MM)
        left, top, right, bottom = grown(self._area, 5)
        spots = [spot / PER_MM + box[:2] for spot in code_spots(flat, PER_MM)]
        spots = [at for at in spots if _is_in(pose, at) and not (left < at[0] < right and top < at[1] < bottom)]
        unread = [at for at in spots if not (reader.has_card_at(at) or reader.insist(around(at, CROP_MM)))]
        for at in unread:
            if not reader.has_card_at(at) and reader.unread_code_in(around(at, CROP_MM)):
                scene.note("?", at[None], CROP_MM / 2, doubt=True)
                raise CannotSee("sight.beside")
        for card, outline in reader.outlines.items():
            scene.note(f"{card.colour} {card.kind}", outline)
        self._check_gone(scene, box, reader, learn=learn)
        order: list[Card] = sorted(
            reader.codes, key=lambda card: (round(reader.codes[card][1] / 70), reader.codes[card][0])
        )
        return Laid(tuple(order))

    def _in_view(self, pose: Pose) -> Box:
        w, h = pose.size
        seen, wanted = pose.to_mat(rim((0, 0, w, h))), np.array(grown(self._area, REACH_MM))
        low, high = np.maximum(seen.min(0), wanted[:2]), np.minimum(seen.max(0), wanted[2:])
        return low[0], low[1], high[0], high[1]

    def _check_gone(self, scene: Scene, box: Box, reader: CardReader[Card], *, learn: bool) -> None:
        """A card that seems to have gone may be under a hand."""
        if learn and not reader.codes:
            self._bare, self._last = (box, scene.pose.flatten(scene.frame, box, 0.25)), []
        if self._bare:
            box, bare = self._bare
            now = scene.pose.flatten(scene.frame, box, 0.25)
            ratio = np.log((cv2.blur(now, (5, 5)) + np.float32(10)) / (cv2.blur(bare, (5, 5)) + np.float32(10)))
            ratio -= np.median(ratio, axis=(0, 1))
            # Skin can match a wooden table, but then its edges and its shadow do not.
            differs = (np.ptp(ratio, axis=2) > NOT_THE_TABLE) | (np.abs(ratio).max(2) > DARKER_OR_LIGHTER)
            covered = cv2.blur(differs.astype(np.float32), (11, 11)) > 0.25
            for at in self._last:
                x, y = np.clip((at - box[:2]) * 0.25, 0, np.array(ratio.shape[1::-1]) - 1).astype(int)
                under_a_card = any(np.linalg.norm(at - centre) < 2 * CROP_MM for centre in reader.codes.values())
                if not under_a_card and covered[y, x]:
                    raise CannotSee("sight.beside")
        self._last = list(reader.codes.values())


def _is_in(pose: Pose, point: Points) -> bool:
    (at,) = pose.to_frame(point[None])
    return bool((at > 0).all() and (at < pose.size).all())
