"""What a match on the screen says of all that happens to hands."""

from random import Random

import pytest

from engine.amai.referee.prompts import public_prompt
from engine.events import TurnPlayed
from tests.engine.amai.test_bench import VOICE
from tests.engine.amai.test_rulebook import D, I, S, collected, hand
from tests.engine.amai.test_screen_referee import begun, choose


def said(dealt_turn):
    return VOICE.say(public_prompt(dealt_turn))


@pytest.mark.parametrize(
    ("event", "table", "sentence"),
    [
        (1, {}, "Red got extra cards."),
        (5, {}, "Red swapped a card with Green."),
        (7, {}, "Red took a card from Green."),
        (7, {"others": ()}, "Red could get a card from nobody."),
        (10, {"conditions": ["Robust"]}, "Red is protected by Robust."),
    ],
)
def test_an_events_outcome_is_told(event, table, sentence):
    assert said(collected([S], [f"Event {event}", *[I] * 5], **table)).endswith(f"{sentence} Red, build and discard.")


@pytest.mark.parametrize(("answer", "words"), [("accept", "accepted"), ("decline", "said no to")])
def test_the_answer_to_an_offer_is_told_without_its_cards(answer, words):
    dealt_turn = collected([S], [I] * 5, rules=["trading"])
    for choice in [("trade", "green"), ("offer", S), ("want", D), (answer,)]:
        dealt_turn.take(choice)
    assert said(dealt_turn) == f"Green {words} the trade with Red. Red, build and discard."


@pytest.mark.parametrize("steps", [1, 2])
def test_an_offer_can_be_dropped_until_it_is_made(steps):
    dealt_turn = collected([S], [I] * 5, rules=["trading"])
    before = dealt_turn.choices, hand(dealt_turn)
    for choice in [("trade", "green"), ("offer", S)][:steps]:
        dealt_turn.take(choice)
    assert ("cancel",) in dealt_turn.choices
    dealt_turn.take(("cancel",))
    assert (dealt_turn.choices, hand(dealt_turn)) == before


def test_the_record_keeps_what_was_told():
    rng, (events, referee) = Random(1), begun(1)
    for _ in range(150):
        choose(referee, events, rng)
    notices = {notice.key for event in events if isinstance(event, TurnPlayed) for notice in event.notices}
    assert {"amai.told.declined", "amai.told.drew"} <= notices
