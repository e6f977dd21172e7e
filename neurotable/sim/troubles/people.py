"""Troubles with hands and arms."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from kit.geometry import MAT_MM
from kit.pen import Point
from neurotable.sim.act import BEFORE, FRAME_RATE, LONG_REST, Act
from neurotable.sim.arms import Arm, arm_discs
from neurotable.sim.render import Colour, Stage
from neurotable.sim.spot import Disc, Spot
from neurotable.sim.troubles.free_room import footprint, is_clear
from neurotable.sim.troubles.trouble import Trouble

SKINS: tuple[Colour, ...] = ((150, 180, 232), (112, 150, 205), (78, 112, 165), (52, 74, 116))
SLEEVES: tuple[Colour, ...] = ((120, 72, 40), (150, 150, 155), (60, 175, 225), (150, 120, 225), (48, 44, 46))
TRIES = 120
SHOULDER_MM = 330  # from the mat's edge


def _shoulder(rng: Random) -> Point:
    """Somewhere round the table."""
    width, height = MAT_MM
    x, y = rng.uniform(-100, width + 100), rng.uniform(-60, height + 60)
    return rng.choice([(x, -SHOULDER_MM), (x, height + SHOULDER_MM), (-SHOULDER_MM, y), (width + SHOULDER_MM, y)])


def _reaching(tip: Point, shoulder: Point) -> Spot:
    return Spot(*tip, math.degrees(math.atan2(shoulder[1] - tip[1], shoulder[0] - tip[0])))


def _on_mat(rng: Random, margin: float) -> Point:
    return rng.uniform(margin, MAT_MM[0] - margin), rng.uniform(margin, MAT_MM[1] - margin)


def _drawn_back(spot: Spot, mm: float) -> Spot:
    way = math.radians(spot.degrees)
    return Spot(spot.x + mm * math.cos(way), spot.y + mm * math.sin(way), spot.degrees)


class RestingArm(Trouble):
    """After the set-up, a forearm lies on places that are not in use. It moves when one of them is wanted."""

    hides = True
    SLIDE_MM_A_SECOND, SLIDE_SECONDS = 300, 0.8
    LONGEST_REACH_MM = 580

    def __init__(self, stage: Stage[Any], rng: Random) -> None:
        super().__init__(stage, rng)
        self._shape, self._sleeve, self._skin = arm_discs(pointing=False), rng.choice(SLEEVES), rng.choice(SKINS)
        self._spot: Spot | None = None
        self._since = 0.0

    def make_way(self, needed: Sequence[Disc], t: float) -> list[Disc]:
        if self._spot is None or not is_clear(self._shape, self._spot, needed):
            self._spot, self._since = self._find_room(needed), max(t, BEFORE)
        return [(x, y, radius) for x, y, radius in footprint(self._shape, self._spot)] if self._spot else []

    def _find_room(self, needed: Sequence[Disc]) -> Spot | None:
        for margin in (110, 70, 40):  # as far in as there is room for
            for _ in range(TRIES):
                tip, shoulder = _on_mat(self._rng, margin), _shoulder(self._rng)
                spot = _reaching(tip, shoulder)
                if math.dist(tip, shoulder) < self.LONGEST_REACH_MM and is_clear(self._shape, spot, needed):
                    return spot
        return None

    def arms(self, t: float) -> list[Arm]:
        if self._spot is None or t < self._since:
            return []
        to_go = max(0, self.SLIDE_SECONDS - (t - self._since)) * self.SLIDE_MM_A_SECOND
        breathing = 0.8 * math.sin(t * 1.7)
        return [Arm(_drawn_back(self._spot, to_go + breathing), self._sleeve, self._skin)]


class Finger(Trouble):
    """Onlookers point here and there, nearly all the time. They pass over pieces, but stop only beside them."""

    hides = True
    EVERY, STAYS = 7.0, 6.0  # seconds
    MM_A_SECOND = 220
    LONGEST_REACH_MM = 600

    def __init__(self, stage: Stage[Any], rng: Random) -> None:
        super().__init__(stage, rng)
        self._shape = arm_discs(pointing=True)
        self._needed: Sequence[Disc] = ()
        self._visit = -1
        self._sleeve, self._skin = SLEEVES[0], SKINS[0]
        self._shoulder: Point = (0, 0)
        self._tip: Point | None = None
        self._aim: Point | None = None

    def make_way(self, needed: Sequence[Disc], t: float) -> list[Disc]:
        self._needed, self._aim = list(needed), None
        return []

    def arms(self, t: float) -> list[Arm]:
        visit, since = divmod(t - BEFORE, self.EVERY)
        if visit < 0 or since >= self.STAYS:
            return []
        if visit != self._visit:
            self._visit, self._tip, self._aim = int(visit), None, None
            self._sleeve, self._skin = self._rng.choice(SLEEVES), self._rng.choice(SKINS)
        if self._aim in (None, self._tip):
            self._aim = self._find_room()
        self._tip = self._aim and self._towards(self._aim)
        return [Arm(_reaching(self._tip, self._shoulder), self._sleeve, self._skin, True)] if self._tip else []

    def _find_room(self) -> Point | None:
        for _ in range(TRIES):
            if self._tip is None:  # a hand that is not over the mat yet may come from anywhere
                self._shoulder = _shoulder(self._rng)
            tip = _on_mat(self._rng, 45)
            within_reach = math.dist(tip, self._shoulder) < self.LONGEST_REACH_MM
            if within_reach and is_clear(self._shape, _reaching(tip, self._shoulder), self._needed):
                return tip
        return None

    def _towards(self, aim: Point) -> Point:
        tip, step = self._tip or aim, self.MM_A_SECOND / FRAME_RATE
        if (far := math.dist(tip, aim)) <= step:
            return aim
        return tip[0] + (aim[0] - tip[0]) * step / far, tip[1] + (aim[1] - tip[1]) * step / far


class Onlooker(Finger):
    """Now and then somebody points for a moment."""

    EVERY, STAYS = 19.0, 3.0


class Sweep(Trouble):
    """There is always a hand over the mat, passing along one side and then back along the other."""

    hides = True
    SECONDS_A_PASS = 1.7

    def __init__(self, stage: Stage[Any], rng: Random) -> None:
        super().__init__(stage, rng)
        self._children = [(rng.choice(SLEEVES), rng.choice(SKINS)) for _ in range(2)]
        self._phase = rng.uniform(0, 2)

    def arms(self, t: float) -> list[Arm]:
        passes, along = divmod(t / self.SECONDS_A_PASS + self._phase, 1)
        side, (width, height) = int(passes) % 2, MAT_MM
        x, y = 50 + along * (width - 100), height / 2 + 30 * math.sin(t * 2.3)
        spot = Spot(x, y, 90 + 12 * math.sin(t)) if side else Spot(width - x, y, 270 + 12 * math.sin(t))
        return [Arm(spot, *self._children[side])]


class Hurry(Trouble):
    """Two frames pass between one hand and the next. A foul still stands for as long as ever."""

    needs_film = True

    def pace(self, act: Act) -> Act:
        return act if act.rest >= LONG_REST else replace(act, rest=2 / FRAME_RATE)
