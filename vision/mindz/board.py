"""Follows the Bots and tokens on the circles, of the printed mat or of a boxed board."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import cv2
import numpy as np

from engine.messages import Message, message
from kit.mindz.plan import TOKEN_MM, Grid
from vision.images import Image
from vision.mindz.bots import OFF_CENTRE, WIDEST_MM, Patch, PatchFinder, covered_round
from vision.mindz.paints import CLOSE, PRINTED, Paint, Palette
from vision.mindz.starts import is_learnt, learnt
from vision.mindz.tokens import UNDER_A_BOT, WHITE_MM, Ring, TokenFinder
from vision.mindz.whereabouts import Candidate, Whereabouts
from vision.places import COVERED, Moment, Obstacle, Place
from vision.scene import MASK_PER_MM, Scene, fill

ZONE = 0.42  # of the pitch: a piece on a circle covers a good part of the disc of this radius
COVERED_MM2 = 70  # of that disc, with something unexplained: a part of the smallest Bot
WORTH_A_LOOK_MM2 = 30  # of that disc, for a token to be looked for
TOUCHED, SURROUNDED = 0.12, 0.5  # shares of a patch's surroundings; the second makes it a part of something larger
FOOT_HIDDEN = 0.25  # of a foot's area: the patch may be the top of a Bot that stands elsewhere
HEAP_MM = 22  # how far the tokens under it reach from the middle of the top one
BOT_MARGIN_MM, TOKEN_MARGIN_MM = 4, 4  # by which the cover round a piece is wider than the piece


class BoardReader:
    """The circles' histories, and the Bots' paints."""

    def __init__(self, grid: Grid, tokens: TokenFinder) -> None:
        self._grid, self._tokens = grid, tokens
        self._collectors = {circle: colour for colour, circle in grid.board.end.items()}
        reach = round(ZONE * grid.pitch * MASK_PER_MM)
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        width, inside = tokens.artwork.shape[1] // 2, np.hypot(down, across) <= reach
        centres = (np.array(list(grid.circles.values())) * MASK_PER_MM).astype(int) @ (1, width)
        self._zones = centres[:, None] + (down * width + across)[inside]
        self.paints: dict[str, Paint] = {}
        self.repaint(PRINTED)
        self.forget()

    def repaint(self, paints: Mapping[str, Paint]) -> None:
        """A colour whose Bot has not been seen yet gives way to one that has."""
        if (paints := self.paints | dict(paints)) != self.paints:
            seen = [paint for colour, paint in paints.items() if is_learnt(colour, paint)]
            looked_for = {c: p for c, p in paints.items() if p in seen or not any(p.is_like(s, 1) for s in seen)}
            self.paints, self._patches = paints, PatchFinder(self._grid, Palette(looked_for))

    def forget(self) -> None:
        self._bots = {colour: Whereabouts(colour) for colour in self.paints}
        self._circles = {circle: Place(frozenset[str]()) for circle in self._grid.circles}  # the tokens' colours
        self._between: set[str] = set()
        self._tokens.forget()

    @property
    def bots(self) -> dict[str, str]:
        return {colour: bot.place.content for colour, bot in self._bots.items() if bot.place.content}

    @property
    def lying(self) -> dict[str, frozenset[str]]:
        """The circles of each colour's tokens, but for those on its own END."""
        tokens: dict[str, frozenset[str]] = {}
        for circle, place in self._circles.items():
            for colour in sorted(place.content):
                tokens[colour] = tokens.get(colour, frozenset()) | {circle}
        return tokens

    @property
    def other_paints(self) -> dict[str, str]:
        return {colour: p.name for colour, p in self.paints.items() if is_learnt(colour, p) and p.name != colour}

    def learn(self, scene: Scene) -> None:
        no_bots, amounts = np.zeros_like(scene.cover), self._amounts(scene.unexplained)
        starts = [at for at in self._grid.board.start.values() if amounts[at] >= WORTH_A_LOOK_MM2]
        with_tokens = [at for at in starts if self._tokens.find(scene, at, no_bots, under_a_bot=True)]
        self._tokens.forget()  # the Bots were not known
        self.repaint(learnt(scene, self._grid, self.paints, with_tokens))

    def read(self, scene: Scene, moment: Moment) -> list[Obstacle]:
        patches = self._patches.find(scene)
        rings = self._rings(scene, patches)
        patches = [patch for patch in patches if not self._is_a_token(patch, rings)]
        for patch in patches:
            scene.explain(patch.whole, BOT_MARGIN_MM)
        candidates = {patch: candidate for patch in patches if (candidate := self._candidate(scene, patch))}
        for patch in patches:
            if patch not in candidates or candidates[patch].fault:
                fill(scene.unexplained, patch.whole, 1)
            else:
                scene.note(f"{patch.colour} {candidates[patch].circle}", patch.whole, 2)
        covered = {circle for circle, amount in self._amounts(scene.unexplained).items() if amount >= COVERED_MM2}
        for colour, bot in self._bots.items():
            bot.see([found for patch, found in candidates.items() if patch.colour == colour], covered, moment)
        standing = {found.circle for found in candidates.values() if not found.fault}
        for circle, place in self._circles.items():
            colours = frozenset(ring.colour for ring in rings.get(circle, ())) - {self._collectors.get(circle)}
            # A Bot that is seen there shows the circle well enough, unless a token may be under the cover.
            unseen = circle in covered and not colours and (circle not in standing or place.content or moment.alone)
            place.see(COVERED if unseen else colours, moment)
        return list(self._obstacles(scene))

    def _amounts(self, mask: Image) -> dict[str, float]:
        """The square millimetres of the mask on each circle."""
        pixels = cv2.reduce(mask.take(self._zones), 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S)
        return dict(zip(self._grid.circles, (pixels[:, 0] / MASK_PER_MM**2).tolist(), strict=True))

    def _rings(self, scene: Scene, patches: Sequence[Patch]) -> dict[str, list[Ring]]:
        """The tokens on each circle. They are explained in the scene."""
        grid, bots = self._grid, np.zeros_like(scene.cover)
        solid = [patch for patch in patches if self._is_solid(patch)]
        for patch in solid:
            fill(bots, patch.whole, 1.5)
        standing = {patch.circle for patch in solid}
        amounts, wide = self._amounts((scene.unexplained | scene.changed) & (1 - bots)), self._amounts(scene.wide)
        rings: dict[str, list[Ring]] = {}
        self._between = set()
        for circle, centre in grid.circles.items():
            if amounts[circle] < WORTH_A_LOOK_MM2 or wide[circle] > 0.9 * math.pi * (ZONE * grid.pitch) ** 2:
                continue
            for ring in self._tokens.find(scene, circle, bots, under_a_bot=circle in standing):
                if math.dist(ring.centre, centre) > OFF_CENTRE * grid.pitch:
                    self._between.add(circle)
                    continue
                rings.setdefault(circle, []).append(ring)
                scene.explain(ring.centre[None], ring.scale * TOKEN_MM / 2 + TOKEN_MARGIN_MM)
                scene.note(f"{ring.colour} token {circle}", ring.centre[None], ring.scale * TOKEN_MM / 2)
        for circle, colour in self._collectors.items():  # collected tokens lie in a heap, perhaps under their Bot
            heaped = any(ring.colour == colour for ring in rings.get(circle, ())) or circle in standing
            if heaped and not wide[circle]:
                scene.explain(np.array([grid.circles[circle]]), grid.pitch / 2 + 2)
        return rings

    def _is_solid(self, patch: Patch) -> bool:
        """Whether it cannot be a token."""
        paint = self.paints[patch.colour]
        return patch.unlikeness < CLOSE and not (paint.is_pale or paint.sticker)

    def _is_a_token(self, patch: Patch, rings: Mapping[str, list[Ring]]) -> bool:
        """A token's middle looks like a white Bot, its ring like a sticker's rim, and a heap's edge like any Bot."""
        paint = self.paints[patch.colour]
        for ring in chain(*rings.values()):
            if math.dist(ring.centre, patch.foot) > HEAP_MM * ring.scale:
                continue
            away = np.linalg.norm(patch.core - ring.centre, axis=1) / ring.scale
            if away.max() < HEAP_MM and (paint.is_pale or (away < WHITE_MM).mean() < 0.08):
                return True
            if away.max() < HEAP_MM and not self._is_solid(patch) and ring.share > UNDER_A_BOT:
                return True
        return False

    def _candidate(self, scene: Scene, patch: Patch) -> Candidate | None:
        around, foot = covered_round(scene, patch)
        if around > SURROUNDED or foot > FOOT_HIDDEN or (around > TOUCHED and patch.unlikeness > CLOSE):
            return None
        circle, off = patch.circle, math.dist(patch.foot, self._grid.circles[patch.circle])
        between = "sight.between" if off > OFF_CENTRE * self._grid.pitch else None
        fault = "sight.lying" if patch.length > WIDEST_MM else between
        return Candidate(circle, patch.unlikeness, around > TOUCHED, fault)

    def _obstacles(self, scene: Scene) -> Iterator[Obstacle]:
        for colour, bot in self._bots.items():
            if bot.place.hidden:
                at, since = bot.place.content, bot.place.unseen_since
                if bot.trouble:
                    yield Obstacle(at or bot.trouble[0], bot.trouble[1], since, is_learnt(colour, self.paints[colour]))
                elif at:
                    yield Obstacle(at, self._why(at), since, True)
        for circle, place in self._circles.items():
            if place.hidden:
                scene.note("?", np.array([self._grid.circles[circle]]), self._grid.radius, doubt=True)
                yield Obstacle(circle, self._why(circle), place.unseen_since, bool(place.content))

    def _why(self, circle: str) -> Message:
        return message("sight.token_between" if circle in self._between else "sight.covered", circle=circle)
