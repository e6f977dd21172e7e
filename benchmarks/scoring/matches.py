"""A scripted match of each game, and the facts of a turn that its record must have."""

from collections.abc import Iterator
from random import Random
from typing import Protocol

import msgspec

from engine.amai.match.setup import LEVEL
from engine.amai.rules.cards import PLAYERS
from engine.amai.rules.contentfile import shipped
from engine.amai.rules.work import Play
from engine.events import Json, Setup
from engine.mindz.rules.cards import COLOURS, SHOOT
from engine.mindz.rules.levels import LEVELS
from engine.mindz.rules.position import Position
from kit.mindz.plan import Plan
from neurotable.sim.act import Act
from neurotable.sim.amai.bench import SimBench
from neurotable.sim.amai.script import SLIPS, BenchScript
from neurotable.sim.mindz.script import SLIPS as MAT_SLIPS
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable

from .cases import Case
from .verdicts import Turn


class ScriptedMatch(Protocol):
    """A simulated table, and what its players will do."""

    setup: Setup

    @property
    def table(self) -> object: ...

    def acts(self) -> Iterator[Act]: ...

    def latest_turn(self) -> Turn:
        """As the table lies after the act that ends it."""

    def facts(self, verdict: Json) -> object: ...


class MatMatch:
    """Coder Mindz, at one of the levels that are played in turns."""

    def __init__(self, case: Case, rng: Random) -> None:
        levels = [one.name for one in LEVELS.values() if not one.autonomous and (case.has_tokens or not one.tokens)]
        count = len(COLOURS) if {"pawns", "stickers"} & set(case.troubles) else rng.randint(2, 3)
        self.setup = Setup(rng.choice(levels), tuple(rng.sample(COLOURS, count)))
        self.table = SimTable(Plan(case.board), rng)
        start = Position.start(self.setup.level, self.setup.players, (), case.board)
        self._unreadable_die = "numerals" in case.troubles
        # With the count on trust, nobody could know that a card is one too many.
        slips = {turn: slip for turn, slip in MAT_SLIPS.items() if slip != "too_many" or not self._unreadable_die}
        self._script = Script(self.table, start, rng.randrange(2**31), slips=slips)

    def acts(self) -> Iterator[Act]:
        return self._script.acts()

    def latest_turn(self) -> Turn:
        move, die = self._script.moves[-1], self.table.die_on_pad
        ending = move.ending
        verdict = {
            "player": move.position.player,
            "cards": [*move.kinds, SHOOT] if ending.shot else move.kinds,
            "function": [(card.kind, card.number) for card in move.function],
            "bot": ending.bot,
            "collected": ending.collected,
            "shot": ending.shot,
        }
        return Turn(self.facts(verdict), (die, None) if self._unreadable_die else (die,))

    def facts(self, verdict: Json) -> object:
        function = [kind for kind, _ in verdict.get("function", ())]
        cards, collected = sorted(verdict["cards"]), sorted(verdict["collected"])
        return verdict["player"], cards, function, verdict["bot"], collected, verdict["shot"]


class BenchMatch:
    """amai!, with the cards that it comes with."""

    def __init__(self, case: Case, rng: Random) -> None:
        self.setup = Setup(LEVEL, tuple(rng.sample(PLAYERS, rng.randint(2, 3))))
        self.table = SimBench(rng)
        # After unseen turns nobody could know whose turn it is, or what has been built.
        slips = ("mixed_discard",) if case.unseen_turns else SLIPS
        self._script = BenchScript(self.table, shipped(), self.setup.players, rng.randrange(2**31), slips=slips)

    def acts(self) -> Iterator[Act]:
        return self._script.acts()

    def latest_turn(self) -> Turn:
        player, play = self._script.turns[-1]
        return Turn(self.facts(msgspec.to_builtins(play) | {"player": player}))

    def facts(self, verdict: Json) -> object:
        """The bench does not show in which order different lanes were built, or from whose hand a lost card came."""
        play = msgspec.convert({name: verdict[name] for name in ("events", "build", "discard", "won")}, Play)
        events = [
            (one.event, sorted(loss.card if loss.hand else repr(loss) for loss in one.lost)) for one in play.events
        ]
        return (
            verdict["player"],
            events,
            sorted(play.build, key=lambda step: step[0] or ""),
            sorted(play.discard),
            play.won,
        )


def scripted_match(case: Case, rng: Random) -> ScriptedMatch:
    return MatMatch(case, rng) if case.game == "mindz" else BenchMatch(case, rng)
