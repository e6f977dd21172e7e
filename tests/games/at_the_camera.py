"""People who play each game under a camera that sees what it is told, and now and then foul.

They begin each turn from the position that the record has, so they follow any correction.
"""

from itertools import count

from engine.amai.rules.cards import CONDITIONS, SYSTEM, sheet_of
from engine.amai.rules.cards import Card as AmaiCard
from engine.amai.sighting import CONDITIONS_PLACE, DISCARDS_PLACE, SHEET_PLACE, SYSTEM_PLACE
from engine.amai.sighting import Sighting as BenchSighting
from engine.mindz.rules.cards import BASIC, SHOOT, Card
from engine.mindz.rules.distance import steps_home
from engine.mindz.rules.placement import random_tokens
from engine.mindz.sighting import Sighting


class MatPlayers:
    """Coder Mindz. `turn` yields what lies on the mat after each move of a hand."""

    levels = ("1.1", "1.2", "2.1", "2.2")
    has_computers = True

    def __init__(self, rng):
        self.rng = rng

    def turn(self, match):
        rng, position = self.rng, match.position
        if not match.is_set_up:
            yield Sighting(dict(position.bots), random_tokens(position.board, list(position.bots), rng))
            return
        me, bots, tokens = position.player, dict(position.bots), dict(position.tokens)
        yield Sighting(bots, tokens)
        if move := match.computers_move(position):
            yield from [Sighting(dict(move.after.bots), dict(move.after.tokens))] * 5
            return
        if rng.random() < 0.2:
            yield from [Sighting(bots, tokens, (Card(rng.choice(list(bots)), "FWD", 3),))] * 2
            yield Sighting(bots, tokens)
        kinds = self._hand(position)
        cards, die = tuple(Card(me, kind) for kind in kinds), len(kinds) - kinds.count(SHOOT)
        yield Sighting(bots, tokens, cards, die=die)
        if rng.random() < 0.25:
            astray = bots | {rng.choice([me, me, *bots]): rng.choice(sorted(position.board.circles - {*bots.values()}))}
            yield Sighting(astray, tokens, cards, die=die)
            yield from [Sighting(astray, tokens, die=die)] * 3
            cards_left = ()
        else:
            cards_left = cards
        after = position.after(self._ending(position, kinds))
        left = {colour: circles for colour, circles in after.tokens.items() if circles}
        yield Sighting(dict(after.bots), left, cards_left, die=die)
        yield from [Sighting(dict(after.bots), left, die=die)] * 2

    def _hand(self, position):
        """With SHOOT wherever it hits, since no match is won without."""
        kinds = self.rng.sample(list(BASIC), self.rng.randint(1, 3))
        if position.needs_shoot(position.player) and any(end.shot for end in position.endings([*kinds, SHOOT])):
            return [*kinds, SHOOT]
        return kinds

    def _ending(self, position, kinds):
        def still_to_do(ending):
            return not ending.shot, steps_home(position, position.player, ending.bot, ending.collected)

        return min(position.endings(kinds), key=still_to_do)

    def entered_turn(self, match, options):
        return self.rng.choice(options({"cards": self.rng.sample(list(BASIC), 2)})["options"])["play"]


class BenchPlayers:
    """amai! `turn` yields what lies on the bench after each move of a hand."""

    levels = ("standard",)
    has_computers = False

    def __init__(self, rng):
        self.rng, self._numbers = rng, count(1)

    def turn(self, match):
        rng, position = self.rng, match.position
        yield BenchSighting(())
        if not match.is_set_up:
            for number, player in enumerate(position.players, 1):
                yield BenchSighting(((SHEET_PLACE, sheet_of(player)), (SYSTEM_PLACE, AmaiCard(SYSTEM, number))))
                yield BenchSighting(())
            return
        me = self._mover(match)
        if rng.random() < 0.2:
            yield from [BenchSighting(((SHEET_PLACE, sheet_of(rng.choice(position.players))),))] * 2
            yield BenchSighting(())
        sheet = ((SHEET_PLACE, sheet_of(me)),)
        cards = tuple(self._card(*step) for step in self._steps(position.works[me]))
        yield BenchSighting(sheet)
        yield BenchSighting(sheet + cards)
        if rng.random() < 0.25:
            mixed = tuple(self._card(DISCARDS_PLACE, kind) for kind in ("Data", "Self-learning", "Legal"))
            yield BenchSighting(sheet + cards + mixed)
            yield from [BenchSighting(cards + mixed)] * 2
        yield from [BenchSighting(cards)] * 2

    def _mover(self, match):
        return self.rng.choice(sorted(match.position.movers))

    def _card(self, lane, kind):
        return lane or CONDITIONS_PLACE, AmaiCard(kind, next(self._numbers))

    def _steps(self, work):
        """At most one card for each lane, and one condition."""
        steps = [
            (lane, work.lane(lane)[work.depth(lane)]) for lane in work.plan if work.depth(lane) < len(work.lane(lane))
        ]
        steps += [(None, kind) for kind in CONDITIONS if kind not in work.conditions][:1]
        return self.rng.sample(steps, min(len(steps), self.rng.randint(0, 3)))

    def entered_turn(self, match, options):
        me = self._mover(match)
        return {"player": me, "build": [list(step) for step in self._steps(match.position.works[me])]}


PLAYERS = {"mindz": MatPlayers, "amai": BenchPlayers}
