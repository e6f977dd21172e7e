"""Each answer in the rulebook's FAQ that states a rule. Bo (turquoise) faces north, and Mo (red) east."""

from random import Random

import pytest

from engine.mindz.players.piles import Piles
from engine.mindz.players.strategies import STRATEGIES
from engine.mindz.rules.boardfile import classic
from engine.mindz.rules.levels import LEVELS
from engine.mindz.rules.placement import misplacement
from neurotable import Ending, Position, RulesError
from tests.support import Tabletop, cards


def at(pieces, level="1.2"):
    """The first Bot is to play."""
    return Position.parse(f"{level}; {pieces}; {pieces.split()[0]} to play")


def ends(pieces, hand, level="1.2"):
    return sorted({ending.bot for ending in at(pieces, level).endings(hand.split())})


def shots(pieces, hand):
    return {(ending.bot, ending.shot) for ending in at(pieces).endings([*hand.split(), "SHOOT"])}


def test_the_winner_is_first_to_its_end_and_the_others_follow():
    position = at("turquoise d8 fired; red h6 fired")
    for _ in range(2):
        assert not position.over
        position = position.after(*position.endings(["FWD"]))
    assert (position.finished, position.over) == (("turquoise", "red"), True)


def test_a_bot_begins_on_its_start_facing_its_end():
    assert Position.start("1.1", ["red", "green"]).bots == {"red": "a6", "green": "i4"}
    assert (ends("red a6; green i4", "FWD"), ends("green i4; red a6", "FWD")) == (["b6"], ["h4"])


def test_left_right_and_forward_are_the_bots_own_and_never_change():
    assert [ends("turquoise e4; red a6", card) for card in ("LEFT", "FWD", "RIGHT")] == [["d4"], ["e5"], ["f4"]]
    assert [ends("red e4; green i4", card) for card in ("LEFT", "FWD", "RIGHT")] == [["e5"], ["f4"], ["e3"]]
    assert ends("red e4; green i4", "LEFT LEFT") == ["e6"]


def test_shoot_can_be_used_between_two_cards():
    assert shots("turquoise c1; red g2", "FWD FWD") == {("c3", "red")}


def test_shoot_is_compulsory_before_the_end():
    assert (ends("turquoise d8; red a6", "FWD"), ends("turquoise d8 fired; red a6", "FWD")) == (["d8"], ["d9"])


def test_a_collected_token_goes_on_the_end():
    position = at("turquoise d1 tokens d2 h5", "2.1")
    assert position.after(*position.endings(["FWD", "FWD"])).tokens == {"turquoise": {"h5"}}


def test_collecting_both_tokens_is_compulsory():
    assert (ends("turquoise d8 tokens a1", "FWD", "2.1"), ends("turquoise d8", "FWD", "2.1")) == (["d8"], ["d9"])


def test_a_bot_blocked_all_round_skips_its_turn():
    assert ends("turquoise a1; red a2; purple b2; green b1", "ANY2 FWD IFLEFT") == ["a1"]


def test_only_tokens_of_ones_own_colour_are_collected():
    assert at("turquoise d1; red a6 tokens d2", "2.1").endings(["FWD"]) == [Ending("d1")]


def test_cards_left_over_at_the_end_are_discarded():
    assert Ending("d9", finished=True) in at("turquoise d8 fired; red a6").endings(["FWD", "LEFT", "LEFT"])


def test_every_card_that_can_be_used_must_be():
    assert ends("turquoise a1; red a6", "LEFT RIGHT") == ["a1"]


def test_but_a_program_may_leave_drawn_cards_out():
    position, hand = at("turquoise d8", "3.1"), list(cards("Bo", "LEFT FWD"))
    assert STRATEGIES["strong"].additions(position, [], hand, Random(0))[0].kind == "FWD"
    assert STRATEGIES["strong"].additions(position, [], hand[:1], Random(0)) == []


def test_a_loop_or_conditional_that_cannot_move_is_discarded():
    assert ends("turquoise e4; red a6", "LOOPFWD") == ["e4"]
    assert ends("turquoise a1; red b1", "IFRIGHT") == ["a1"]


def test_the_first_function_card_draws_three_more_and_later_ones_reuse_them():
    table = Tabletop(level="1.2").roll(1).lay("Bo", "FUNC")
    assert "three Basic cards" in table.says
    table.show(function=cards("Bo", "FWD FWD#1 LEFT")).put("Bo", "c3").take().show(function=())
    assert table.turn("Mo", "FWD", "b6").turn("Bo", "FUNC#1", "c3").ends == ["c3", "b6"]  # c3 is only where it began
    assert table.put("Bo", "b5").ends == ["c3", "b6", "b5"]


def test_start_and_end_do_not_count_as_safe():
    assert ends("turquoise d1; red a6", "IFEVEN") == ends("turquoise d1; red a6", "ANY2")


def test_the_mover_counts_among_the_bots_on_safe():
    assert ends("turquoise e5; red a6", "IFODD") == ends("turquoise e5; red a6", "ANY2")
    assert ends("turquoise e5; red b2", "IFODD") == ends("turquoise e5; red b2", "ANY1")


def test_shooting_a_bot_on_its_start_counts():
    position = at("turquoise c6; red a6")
    after = position.after(*position.endings(["SHOOT"]))
    assert (after.bots["red"], after.needs_shoot("turquoise")) == ("a6", False)


def test_cards_can_be_played_in_any_order():
    assert ends("turquoise d1; red d2", "FWD LEFT") == ["c2"]


def test_another_colours_start_and_end_are_blocked():
    assert (ends("turquoise e1; red a6", "RIGHT"), ends("turquoise f8; red a6", "FWD")) == (["e1"], ["f8"])


def test_a_bot_cannot_jump_over_a_bot_or_a_token():
    assert "a3" not in ends("turquoise a1; red a2 tokens b2", "ANY2", "2.2")


def test_shoot_cannot_split_move_any_2():
    assert ("c1", "red") not in shots("turquoise c1; red g2", "ANY2")
    assert ("c1", "red") in shots("turquoise c1; red g2", "ANY1 ANY1")


def test_only_one_advanced_card_in_a_turn():
    assert Tabletop(level="1.2").roll(2).lay("Bo", "IFLEFT LOOPFWD").fouls == ["two_advanced"]


def test_a_loop_stops_at_the_edge():
    assert (ends("turquoise c3; red a6", "LOOPLEFT"), ends("turquoise a3; red a6", "LOOPLEFT")) == (["a3"], ["a3"])


def test_tokens_may_lie_on_safe_circles_but_not_on_a_start_or_end():
    assert misplacement(classic(), ["red"], {"red": frozenset({"e5", "b2"})}) is None
    assert misplacement(classic(), ["red"], {"red": frozenset({"e5", "d9"})}).says.key == "place.home"


def test_a_pile_that_runs_out_is_shuffled():
    piles = Piles("red", LEVELS["1.1"], Random(0))
    first, second = ({card for _ in range(17) for card in piles.hand(2, advanced=False)} for _ in range(2))
    assert first == second and len(first) == 34


def test_a_player_who_has_lost_their_place_in_a_program_just_plays_on():
    assert ends("turquoise d1", "RIGHT RIGHT RIGHT FWD", "3.1") == ["e2"]  # the stuck cards are skipped


def test_shoot_is_used_only_once():
    with pytest.raises(RulesError, match="only once"):
        at("turquoise c6 fired; red a6").endings(["SHOOT"])


def test_a_bot_can_be_shot_more_than_once():
    position = at("turquoise c3; red d4; green d6")
    for ending, hand in (
        (Ending("c3", shot="red"), "SHOOT"),
        (Ending("b6"), "FWD"),
        (Ending("d6", shot="red"), "SHOOT"),
    ):
        assert ending in position.endings([hand])
        position = position.after(ending)
    assert position.bots["red"] == "a6"


def test_the_last_bot_is_out_if_it_still_needs_shoot():
    position = at("red b6; turquoise d9")
    assert position.is_out("red") and position.over
    assert ends("red h6; turquoise d9", "FWD", "1.2 last_bot_home") == ["i6"]


def test_a_bot_can_shoot_from_a_safe_circle_or_its_start():
    assert (shots("turquoise e5; red e7", ""), shots("turquoise d1; red d3", "")) == ({("e5", "red")}, {("d1", "red")})


def test_without_advanced_cards_left_basic_ones_go_on():
    assert Tabletop(level="1.2").turn("Bo", "FWD FWD#1", "d3").ends == ["d3"]


def test_functions_are_not_used_in_autonomous_levels():
    with pytest.raises(RulesError, match="FUNC is not played"):
        at("red a6", "3.2").endings(["FUNC"])


def test_each_player_has_one_function_of_their_own():
    pieces = "turquoise d1 function FWD FWD FWD; red a6 function LEFT LEFT FWD"
    position = at(pieces)
    assert ends(pieces, "FUNC") == ["d4"]
    assert position.after(Ending("d4")).endings(["FUNC"]) == [Ending("b8")]
