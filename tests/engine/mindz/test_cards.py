"""What must hold for every row of the table of card kinds, and what mypy cannot see."""

import re
from dataclasses import replace

import pytest

from engine.mindz.rules.cards import CARD_KINDS, FUNC, FUNCTION_CODE, SHOOT, MarkFunction, Pile, RunFunction, Shoot
from engine.mindz.rules.levels import LEVELS
from neurotable import Position

IN_PROGRAMS = sorted(LEVELS["3.2"].kinds)


def test_no_two_kinds_share_their_letters_or_their_title():
    kinds = CARD_KINDS.values()
    assert len({kind.letters for kind in kinds}) == len({kind.title for kind in kinds}) == len(kinds)


@pytest.mark.parametrize("name", CARD_KINDS)
def test_a_kind_fits_the_notation_and_a_qr_code(name):
    kind = CARD_KINDS[name]
    assert re.fullmatch("[A-Z][A-Z0-9]*", name)
    assert re.fullmatch("[A-Z]{2}", kind.letters)
    assert 1 <= kind.count <= 10  # a card's number is one digit


@pytest.mark.parametrize(("action", "name"), [(RunFunction(), FUNC), (Shoot(), SHOOT), (MarkFunction(), FUNCTION_CODE)])
def test_a_card_that_the_referee_knows_by_name_is_the_only_one_with_its_action(action, name):
    assert [other for other, kind in CARD_KINDS.items() if kind.action == action] == [name]


def test_a_card_that_cannot_be_kept_in_a_function_is_not_basic():
    with pytest.raises(TypeError, match="Loop Back is a Basic card"):
        replace(CARD_KINDS["LOOPBACK"], pile=Pile.BASIC)


@pytest.mark.parametrize("card", IN_PROGRAMS)
def test_a_card_is_stuck_just_where_it_leads_nowhere(card):
    position = Position.parse("3.2; red a6 tokens c5 e6; green e4 tokens d6 f5; red to play")
    walk = position.walk()
    for circle in position.board.names(walk.open_now):
        place = walk.place(circle)
        assert bool(walk.play(card, place)) != bool(walk.stuck(card) & place), circle
