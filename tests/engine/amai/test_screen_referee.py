"""The referee on the screen, without the table round it."""

from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

from engine.amai.players.selfplay import simulate
from engine.amai.rules.position import HOUSE_RULES
from engine.amai.rules.work import Happening
from engine.commands import Act, Leave, TakeBack
from engine.events import Hidden, Setup, public
from tests.engine.amai.test_bench import RULES, VOICE

ODD = [None, -1, 0, 3, 99, True, "", "red", "green", "Data", "Event 9", "lose", "give", [], ["red"], [["red", "drop"]]]


def begun(seed):
    setup = Setup("", ("red", "green", "purple"), HOUSE_RULES, seed=seed, names={"red": "Ada"}, screen=True)
    events = [RULES.start(setup, 0)]
    return events, taken_up(events)


def taken_up(events):
    referee = RULES.referee(events[0], events[1:])
    events += referee.see(None, 1)
    return referee


def choose(referee, events, rng):
    assert VOICE.say(referee.status.says)
    assert referee.view(VOICE)
    events += referee.obey(Act(rng.choice(referee.options({}, VOICE)["options"])["action"]), 1)


def mangle(facts, rng):
    holder, key = facts, rng.choice(["deal", "stage", "stage", "stage", "begun"])
    while isinstance(inner := holder[key], dict | list) and inner and rng.random() < 0.85:
        holder, key = inner, rng.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    holder[key] = deepcopy(rng.choice(ODD))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_restarts_corrections_and_mangled_hidden_facts_at_any_moment(seed):
    rng, (events, referee) = Random(seed), begun(seed)
    for n in range(150):
        choose(referee, events, rng)
        assert taken_up(list(events)).options({}, VOICE) == referee.options({}, VOICE)
        mangle(facts := deepcopy(events[-1].facts), rng)
        other = taken_up(odd := [*events[:-1], Hidden(1, facts)])
        for _ in range(4):
            choose(other, odd, rng)
        RULES.archive.check(odd)
        if n == 100 or rng.random() < 0.04:
            events += referee.obey(Leave(rng.choice(referee.match.position.players)) if n == 100 else TakeBack(), 1)
            events += referee.see(None, 1)


def test_a_hand_of_one_kind_is_asked_like_any_other():
    dealt_turn = begun(1)[1]._turn
    dealt_turn.deal.hands["red"] = ["Data"] * 3
    dealt_turn.stage.events, dealt_turn.stage.tasks = [Happening(13)], [("red", "drop")]
    dealt_turn._go_on()
    assert (dealt_turn.asks, dealt_turn.choices) == ("drop", [("drop", "Data")])


def test_the_new_deal_of_an_exported_match_follows_from_nothing_public():
    exported = [replace(public(event), t=0) for event in begun(1)[0]]
    first, second = (taken_up(list(exported))._turn.deal.piles for _ in range(2))
    assert first != second


@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_matches_end_under_each_house_rule(rule):
    assert all(r.winner is not None for r in simulate(RULES.content, ["random", "easy", "strong"], 3, 0, [rule]))
