"""Whole matches at the bench, acted out as children play them."""

from itertools import count
from random import Random

import pytest

from engine.amai.match.history import Match
from engine.amai.players.selfplay import played
from engine.amai.rules.cards import KINDS, PLAYERS, SPECIALISATIONS, Card, sheet_of
from engine.commands import EnterTurn, Leave, TakeBack
from engine.i18n.messages import message
from engine.sighting import Unsure
from tests.engine.amai.test_bench import RULES, VOICE, Bench

pytestmark = pytest.mark.slow

BLIND = Unsure(message("sight.no_mat"))


class Children:
    """They know the truth, and keep real cards at home."""

    def __init__(self, seed, *, swaps=False, blind=False, fouls=False):
        self.rng, self.swaps, self.blind, self.fouls = Random(seed), swaps, blind, fouls
        players = PLAYERS[: 2 + seed % 4]
        systems, self.script = played(RULES.content, players, seed)
        self.bench = Bench(" ".join(players))
        for n, player in enumerate(players):  # out of the way first, as a system cannot be shown by two
            spare = [number for number in range(6, 23) if number not in systems.values()][n]
            self.bench.sheet(player).put("system", Card("System", spare)).clear()
        for player, number in systems.items():
            self.bench.sheet(player).put("system", Card("System", number)).clear()
        self.truth, self.called = self.bench.referee.match.position, []
        self.homes, self.pile, self.numbers, self.losers = {}, [], count(1), set()
        self.early = self.missed = False

    def chance(self, odds):
        return self.rng.random() < odds

    def card(self, kind):
        """Lost cards come round again."""
        back = next((card for card in self.pile if card.kind == kind), None)
        if back and back not in self.bench.lying:
            self.pile.remove(back)
            return back
        return Card(kind, next(self.numbers))

    def lay(self, place, card):
        self.bench.lying[card] = place
        if self.chance(0.6):
            self.bench.show()

    def restart(self):
        self.bench.referee = RULES.referee(self.bench.events[0], self.bench.events[1:])
        self.bench.show()

    def lost_card(self, loss):
        if loss.hand:
            return self.card(loss.card)
        twins = [(at, n) for at, row in self.homes.items() for n, card in enumerate(row) if card.kind == loss.card]
        row = self.homes[loss.player, loss.lane or loss.card]
        self.losers.add(loss.player)
        if self.swaps:
            at, n = self.rng.choice([twin for twin in twins if twin[0][0] == loss.player])
            self.homes[at][n], row[-1] = row[-1], self.homes[at][n]
        return row.pop()

    def act(self, player, play, follower):
        bench, rng, lost = self.bench, self.rng, []
        events = [(e.event, [self.lost_card(loss) for loss in e.lost]) for e in play.events]
        cards = [(lane or "conditions", self.card(kind)) for lane, kind in play.build]
        for place, card in cards:
            self.homes.setdefault((player, card.kind if place == "conditions" else place), []).append(card)
        cards += [("discards", self.card(kind)) for kind in play.discard]
        if self.blind and not play.won and self.chance(0.08) and self.can_be_missed:
            self.missed = True
            return bench.clear().show(BLIND, 9)
        self.missed = self.missed and not cards
        for card in [card for card in bench.lying if card.kind in ("Event", "Sheet") or self.chance(0.7)]:
            if card != sheet_of(player) or not self.early:
                del bench.lying[card]
        if {card for _, row in events for card in row} & set(bench.lying) or events or not self.early:
            bench.take(*(card for _, row in events for card in row))
        self.lay("sheet", sheet_of(player))
        if self.missed or (self.blind and bench.referee.status.player != player):  # the table waits for a card
            bench.put("discards", spare := self.card("Data")).take(spare)
            self.missed = False
        for number, row in events:
            if Card("Event", number) in bench.lying:
                bench.show().take(Card("Event", number))
            self.lay("event", Card("Event", number))
            for card in row:
                self.lay("lost", card)
            lost += row
            if self.chance(0.3):
                bench.show().take("Event", *row[: rng.randint(0, 1)])
        rng.shuffle(cards)
        if not play.won and not self.fouls and self.chance(0.2) and self.truth.works[player].missing.total() > 2:
            tried = self.card(rng.choice(list(KINDS)))
            bench.put(rng.choice(["Sound", "Graphics", "discards"]), tried).take(tried)
        for place, card in cards:
            if self.chance(0.1) and place != "discards":
                bench.put("discards", card)
            self.lay(place, card)
        bench.show()
        if not play.won:
            self.end(player, play, follower, cards)
        self.pile += lost
        return None

    def end(self, player, play, follower, cards):
        bench, self.early = self.bench, False
        if self.fouls and self.chance(0.4):
            return self.foul(player, play)
        if not play.events and self.chance(0.08):
            self.restart()
        match self.rng.randrange(8):
            case 0:
                bench.clear()
            case 1:
                bench.sheet(follower).take(sheet_of(player))
                self.early = True
            case 2:
                bench.lift().sheet(player).lift()
            case 3 if not play.events and not self.blind:
                bench.lift().obey(TakeBack()).clear().obey(EnterTurn({"build": play.build, "discard": play.discard}))
            case 4 if cards:
                place, card = cards[0]
                bench.lift().take(card).put(place, card)
            case _:
                bench.lift()
        return None

    def foul(self, player, play):
        work, bench = self.truth.after(player, play).works[player], self.bench
        steps = [(lane, kind) for lane in work.plan for kind in ("Data", "Independent", "Self-learning", lane)]
        # The bench does not show from which lane a lost Feature came, so such a card gets the benefit of the doubt.
        wrong = [(lane, kind) for lane, kind in steps if work.objection((lane, kind)) and player not in self.losers]
        wrong += [(lane, lane) for lane in SPECIALISATIONS if lane not in work.plan]
        wrong += [("discards", kind) for kind in KINDS if play.discard and kind not in play.discard]
        wrong += [("lost", "Legal")] * 3 * (len(play.events) == 1 and play.events[0].event < 9)
        place, kind = self.rng.choice(wrong)
        before = len(bench.fouls)
        bench.put(place, card := self.card(kind)).lift()
        self.called += bench.fouls[before:]
        assert len(bench.fouls) == before + 1, (place, kind)
        assert bench.says.endswith(" back.")
        assert not bench.take(card).referee.status.foul

    @property
    def can_be_missed(self):
        return not self.missed and not self.early and bool(self.bench.referee.match.turns)

    def play(self):
        for player, play in self.script:
            self.act(player, play, self.truth.after_whom(player))
            self.truth = self.truth.after(player, play)
            match = self.bench.referee.match
            assert self.bench.fouls == self.called
            if not self.blind:
                counts = [
                    [w.missing.total() for w in position.works.values()] for position in (match.position, self.truth)
                ]
                assert counts[0] == counts[1]
                possible_works = match.possible_works(len(match.turns) + 1)
                assert all(work in possible_works[player] for player, work in self.truth.works.items())
        assert self.blind or self.bench.referee.match.position.winner == self.truth.winner
        survives_the_record(self.bench)


def survives_the_record(bench):
    assert bench.turns
    lines = RULES.archive.write(bench.events)
    read = RULES.archive.read(bench.events[0].setup, list(enumerate(lines, 1)))
    RULES.archive.check(read)
    again = Match(read[0])
    for event in read:
        again.apply(event)
    assert (RULES.archive.write(read), again.position.works) == (lines, bench.referee.match.position.works)
    assert list(RULES.archive.scenes(bench.events, VOICE))


SEEDS = range(24)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("blind", [False, True])
def test_fidgets_accuse_nobody_and_the_progress_stays_right(seed, blind):
    Children(seed, swaps=True, blind=blind).play()


@pytest.mark.parametrize("seed", SEEDS)
def test_every_foul_is_called_and_can_be_mended(seed):
    Children(seed, fouls=True).play()


@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_at_the_bench_the_record_is_sound(seed):
    rng, bench = Random(seed), Bench()
    places = ["Sound", "Language", "Graphics", "conditions", "discards", "lost", "event"]
    for _ in range(200):
        status, position = bench.referee.status, bench.referee.match.position
        match rng.randrange(12):
            case 0 | 1:
                bench.sheet(rng.choice([*position.players, *position.movers * 6]))
            case 2 | 3:
                bench.lift()
            case 4:
                bench.take(*(card for card in bench.lying if rng.random() < 0.7))
            case 5:
                bench.event(rng.randint(1, 15))
            case 6:
                commands = [TakeBack(), EnterTurn({}), *[Leave(rng.choice(position.players))] * (rng.random() < 0.2)]
                commands += [kind() for kind in status.offers if kind.__name__ in ("LetStand", "GoOn", "AskHint")] * 3
                for command in [c for c in [rng.choice(sorted(commands, key=repr))] if type(c) in status.offers]:
                    bench.obey(command)
            case 7 if rng.random() < 0.3:
                bench.show(BLIND, 9)
            case 8 if rng.random() < 0.3:
                bench.referee = RULES.referee(bench.events[0], bench.events[1:])
            case _:
                bench.put(rng.choice(places), Card(rng.choice([*KINDS, "Data", "Data"]), rng.randint(1, 4)))
        assert bench.says
        assert bench.referee.view(VOICE)
    survives_the_record(bench.clear().obey(EnterTurn({})) if not bench.referee.match.over else bench)
