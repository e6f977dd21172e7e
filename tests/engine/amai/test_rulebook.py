"""Each rule, note and option of the rulebook, and each ruling."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from engine.amai.players.selfplay import simulate
from engine.amai.rules.cards import CONDITIONS, PLAYERS, SPECIALISATIONS, counts, small_cards
from engine.amai.rules.content import THEMES, can_deadlock
from engine.amai.rules.contentfile import parse_content, shipped
from engine.amai.rules.deal import BLUE, PURPLE, Deal, back_of, dealt_systems, event_number, whole_deck
from engine.amai.rules.dealt_turn import DealtTurn
from engine.amai.rules.position import Position, may_start
from engine.amai.rules.work import Loss, Work
from engine.errors import RulesError

D, I, S = "Data", "Independent", "Self-learning"  # noqa: E741
# Red builds system 1: Sound (D D S D), Language (D I D), Machine Learning (D D S).
ALL_LAID = {"Sound": 0, "Language": 0, "Machine Learning": 0}


def position(players=3, rules=(), content=None):
    made = Position(content or shipped(), PLAYERS[:players], PLAYERS[:1], frozenset(rules))
    for number, player in enumerate(made.players, 1):
        made = made.with_system(player, number)
    return made


def turn(hand, column=(), laid=None, conditions=(), rules=(), others=(D,), specialised=False, pile=(D,) * 30):
    """Red's turn. `column` and `pile` are given from the top."""
    now = position(2, rules)
    now = now.with_work("red", Work(now.works["red"].plan, laid or {}, frozenset(conditions)))
    if specialised:
        now = now.with_work("green", replace(now.works["green"], laid=dict.fromkeys(now.works["green"].plan, 0)))
    hands, columns = {"red": list(hand), "green": list(others)}, [[*reversed(column)], [I] * 6]
    piles = {PURPLE: [*reversed(pile)], BLUE: ["Robotics"] * 8}
    return DealtTurn.begin(now, Deal("", 0, hands, columns, piles, {PURPLE: [], BLUE: []}), "red")


def collected(*arguments, **options):
    dealt_turn = turn(*arguments, **options)
    dealt_turn.take(("column", "0"))
    return dealt_turn


def hand(dealt_turn, player="red"):
    return sorted(dealt_turn.deal.hands[player])


def can(dealt_turn, verb):
    return [choice[1:] for choice in dealt_turn.choices if choice[0] == verb]


def test_two_to_five_play():
    for count in (1, 6):
        with pytest.raises(RulesError, match="2 to 5"):
            simulate(shipped(), ["easy"] * count, 1)


def test_the_equipment():
    kinds = Counter(card.kind for card in small_cards())
    assert (kinds.total(), len(shipped().systems) + len(PLAYERS)) == (147, 27)
    assert [kinds[kind] for kind in (D, I, S, "Event", *CONDITIONS, *SPECIALISATIONS)] == [
        40,
        15,
        15,
        15,
        8,
        8,
        8,
        6,
        8,
        8,
        8,
        8,
    ]
    assert Counter(map(back_of, whole_deck(shipped(), 5).elements())) == {PURPLE: 109, BLUE: 38}


def test_the_systems_cover_the_four_themes_and_need_at_most_three_of_a_scarce_kind():
    systems = shipped().systems.values()
    assert {system.theme for system in systems} == set(THEMES)
    assert max(Work(system.plan).missing[kind] for system in systems for kind in (I, S)) <= 3


def test_a_game_for_two_has_fewer_cards_and_twenty_systems():
    assert [counts(2)[kind] for kind in (D, I, S, *CONDITIONS, *SPECIALISATIONS)] == [
        30,
        10,
        10,
        5,
        5,
        5,
        3,
        5,
        5,
        5,
        5,
    ]
    assert [len(shipped().dealt(players, own=False)) for players in (2, 3)] == [20, 22]


def test_each_starts_with_a_purple_and_a_blue_card_and_an_event_is_replaced():
    hands = [cards for seed in range(60) for cards in Deal.fresh(position(5), 5, str(seed)).hands.values()]
    assert {(*map(back_of, cards), any(map(event_number, cards))) for cards in hands} == {(PURPLE, BLUE, False)}


@pytest.mark.parametrize("players", [2, 5])
def test_there_are_two_more_columns_than_players_of_four_purple_under_two_blue_cards(players):
    columns = Deal.fresh(position(players), players, "").columns
    assert [list(map(back_of, column)) for column in columns] == [[PURPLE] * 4 + [BLUE] * 2] * (players + 2)


def test_the_bottom_card_is_face_down_and_then_they_alternate():
    assert turn([D], ["Sound", "Graphics", D, I, S, "Legal"]).open_columns[0] == (PURPLE, S, PURPLE, D, BLUE, "Sound")


def test_most_letters_a_and_i_in_the_forename_start_whatever_their_case_and_accents():
    assert may_start(PLAYERS[:3], {"red": "Tim Aaltonen", "green": "ÁNAÏS", "turquoise": "Mia"}) == ("green",)


def test_on_a_tie_the_youngest_of_them_is_asked_for():
    assert may_start(PLAYERS[:3], {"red": "Mia", "green": "Bo", "turquoise": "Aya"}) == ("red", "turquoise")


def test_play_goes_clockwise():
    assert [position().after_whom(player) for player in PLAYERS[:3]] == ["green", "turquoise", "red"]


def test_collect_takes_from_the_top_of_one_column_until_five():
    dealt_turn = collected([D, D], ["Sound", "Graphics", I, S, "Legal"])
    assert (hand(dealt_turn), dealt_turn.deal.columns) == ([D, D, "Graphics", I, "Sound"], [["Legal", S], [I] * 6])


def test_cards_never_come_from_two_columns_and_nothing_is_built_before_collecting():
    assert can(turn(["Sound"], [D] * 6), "lay") == can(collected([D], [D] * 6), "column") == []


def test_a_column_that_runs_out_is_dealt_anew_and_collecting_goes_on_in_it():
    dealt_turn = collected([S, S], ["Legal"])
    assert (hand(dealt_turn), dealt_turn.deal.columns[0]) == (["Legal", "Robotics", "Robotics", S, S], [D] * 4)


def test_a_column_that_is_emptied_is_dealt_anew():
    assert len(collected([S] * 4, ["Legal"]).deal.columns[0]) == 6


def test_an_empty_pile_is_made_anew_from_its_own_discards():
    deal = turn([D], [D], pile=()).deal
    deal.discard("Legal", "Sound")
    assert (deal.draw(PURPLE), deal.draw(PURPLE), deal.discards) == ("Legal", None, {PURPLE: [], BLUE: ["Sound"]})


def test_without_cards_a_column_is_short_and_collecting_stops_at_nothing_but_events():
    dealt_turn = turn([D], [S, "Event 14"], pile=["Event 15"])
    dealt_turn.deal.piles[BLUE] = []
    dealt_turn.take(("column", "0"))
    assert (hand(dealt_turn), dealt_turn.asks, dealt_turn.stage.events) == ([D, S], "build", [])
    dealt_turn.deal.columns[0] = []
    assert DealtTurn.begin(dealt_turn.position, dealt_turn.deal, "green").deal.columns[0] == ["Event 15"]


def test_a_full_hand_takes_none_and_must_lay_or_discard():
    dealt_turn = turn(["Sound", S, S, S, S], [D] * 6)
    assert (dealt_turn.asks, can(dealt_turn, "end")) == ("build", [])
    dealt_turn.take(("lay", "Sound", "Sound"))
    assert can(dealt_turn, "end") == [()]


def test_cards_that_a_player_does_not_want_to_lay_stay_in_the_hand():
    dealt_turn = collected(["Sound"], [D] * 6)
    assert (dealt_turn.take(("end",)).build, len(hand(dealt_turn))) == ((), 5)


def test_a_specialisation_comes_before_its_features_and_need_not_wait_for_the_others():
    dealt_turn = collected(["Sound"], [D] * 6)
    assert can(dealt_turn, "lay") == [("Sound", "Sound")]
    dealt_turn.take(("lay", "Sound", "Sound"))
    assert can(dealt_turn, "lay") == [("Sound", D)]


def test_features_go_in_the_system_s_order():
    assert can(turn([D, S, I, "Graphics", D], laid={"Sound": 2, "Language": 0}), "lay") == [
        ("Sound", S),
        ("Language", D),
    ]


def test_specialisations_and_conditions_go_in_any_order_and_each_once():
    dealt_turn = turn(["Machine Learning", "Robust", "Robust", "Language", "Sound"], laid={"Sound": 0})
    assert [card for _, card in can(dealt_turn, "lay")] == ["Robust", "Language", "Machine Learning"]
    dealt_turn.take(("lay", "", "Robust"))
    assert ("", "Robust") not in can(dealt_turn, "lay")


def test_discards_have_the_same_symbol_and_go_to_the_pile_of_their_back():
    dealt_turn = turn([S, S, "Graphics", "Robotics", I])
    assert can(dealt_turn, "discard") == [("Graphics",), (I,), ("Robotics",), (S,), (S, S)]
    dealt_turn.take(("discard", "Graphics"))
    assert dealt_turn.deal.discards == {PURPLE: [], BLUE: ["Graphics"]}


def test_the_first_with_all_conditions_specialisations_and_features_wins():
    built = {"Sound": 4, "Language": 3, "Machine Learning": 2}
    dealt_turn = turn([S, "Legal", D, D, D], laid=built, conditions=["Ethical", "Robust"])
    assert dealt_turn.take(("lay", "Machine Learning", S)) is None
    assert dealt_turn.take(("lay", "", "Legal")).won


def test_an_event_is_carried_out_first_then_discarded_and_collecting_goes_on():
    dealt_turn = collected([S] * 3, ["Event 9", I, I, I], laid={"Sound": 1, "Language": 0})
    assert (dealt_turn.asks, len(hand(dealt_turn))) == ("lose", 3)
    dealt_turn.take(("lose", "Sound", D))
    assert (len(hand(dealt_turn)), dealt_turn.deal.discards[PURPLE]) == (5, ["Event 9", D])


def test_only_free_cards_are_lost_and_a_condition_is_always_free():
    dealt_turn = collected([S], ["Event 9", *[I] * 5], laid={"Sound": 2, "Language": 0}, conditions=["Legal"])
    assert can(dealt_turn, "lose") == [("Sound", D), ("Language", "Language"), ("", "Legal")]
    dealt_turn.take(("lose", "Language", "Language"))
    assert dealt_turn.position.works["red"].laid == {"Sound": 2}


def test_an_event_may_name_the_card_and_may_hit_everyone():
    dealt_turn = collected([S], ["Event 8", *[I] * 5], laid={"Sound": 3, "Language": 1})
    assert dealt_turn.stage.events[0].lost == (Loss("red", D, "Language"),)
    dealt_turn = collected([S], ["Event 13", *[I] * 5], others=[D, "Legal"])
    assert (dealt_turn.actor, can(dealt_turn, "drop")) == ("green", [(D,), ("Legal",)])


def test_a_laid_condition_protects_and_one_in_the_hand_does_not():
    assert collected([S], ["Event 8", *[I] * 5], laid={"Sound": 1}, conditions=["Legal"]).stage.events[0].lost == ()
    assert collected(["Legal"], ["Event 8", *[I] * 5], laid={"Sound": 1}).stage.events[0].lost != ()


def test_an_event_that_cannot_be_carried_out_is_only_discarded():
    for number in (5, 7, 9, 12):
        dealt_turn = collected([S], [f"Event {number}", *[I] * 5], others=[])
        assert (hand(dealt_turn), dealt_turn.deal.discards[PURPLE]) == ([I, I, I, I, S], [f"Event {number}"])


def test_an_event_can_say_that_the_hand_is_larger_and_one_that_it_draws_is_discarded():
    dealt_turn = collected([S], ["Event 1", *[I] * 5], pile=["Legal", "Event 14"])
    assert (hand(dealt_turn), len(dealt_turn.stage.events)) == ([I, I, I, I, "Legal", S], 1)


def test_an_event_takes_from_or_swaps_with_another_player():
    assert hand(collected([S], ["Event 7", *[I] * 5], others=["Legal"])) == [I, I, I, I, "Legal", S]
    dealt_turn = collected([S], ["Event 5", *[I] * 5], others=["Legal"])
    assert (hand(dealt_turn), hand(dealt_turn, "green")) == ([I, I, I, I, "Legal"], [S])


def test_an_event_skips_the_build_but_not_the_discard():
    dealt_turn = collected(["Sound"], ["Event 14", *[I] * 5])
    assert (can(dealt_turn, "lay"), bool(can(dealt_turn, "discard"))) == ([], True)


def test_option_no_more_blue_cards_holds_only_while_every_specialisation_is_laid():
    def dealt(**options):
        return set(map(back_of, turn([D], rules=["no_more_blue"], **options).deal.columns[0]))

    assert dealt(laid=ALL_LAID, specialised=True) == {PURPLE}
    assert dealt(laid=ALL_LAID) == dealt(laid={"Sound": 0}, specialised=True) == {PURPLE, BLUE}


def test_option_mixed_blue_discards():
    def mixed(**options):
        return [
            heap
            for heap in can(turn(["Sound", "Graphics", S, S, I], laid=ALL_LAID, **options), "discard")
            if len(set(heap)) > 1
        ]

    assert mixed(rules=["mixed_blue"], specialised=True) == [("Graphics", "Sound")]
    assert mixed(rules=["mixed_blue"]) == mixed(specialised=True) == []


@pytest.mark.parametrize(("answer", "got"), [("accept", "Legal"), ("decline", S)])
def test_option_trading_is_one_for_one_by_consent_after_collect(answer, got):
    assert can(turn([S], [I] * 6, rules=["trading"]), "trade") == can(collected([S], [I] * 6), "trade") == []
    dealt_turn = collected([S], [I] * 6, rules=["trading"], others=["Legal"])
    for choice in (("trade", "green"), ("offer", S), ("want", "Legal")):
        dealt_turn.take(choice)
    assert dealt_turn.actor == "green"
    dealt_turn.take((answer,))
    assert (hand(dealt_turn), len(hand(dealt_turn, "green")), can(dealt_turn, "trade")) == ([I, I, I, I, got], 1, [])


def test_option_own_systems_are_dealt_and_a_deal_that_can_deadlock_is_dealt_again():
    plan = f'plan.Sound = "{D} {I} {I}"\nplan.Language = "{D} {I} {I}"\nplan.Graphics = "{D} {D} {D} {D}"'
    content = parse_content(
        "".join(f'[[system]]\nnumber = {n}\ntheme = "Work"\ntitle = "Ours"\n{plan}\n' for n in range(2, 29))
    )
    assert can_deadlock([content.systems[n] for n in range(2, 7)])
    assert not can_deadlock([content.systems[n] for n in range(2, 6)])
    for rules, highest in (((), 22), (["own_systems"], 28)):
        deals = [set(dealt_systems(position(5, rules, content), Random(seed)).values()) for seed in range(40)]
        assert (max(map(max, deals)), all(1 in deal for deal in deals)) == (highest, True)
