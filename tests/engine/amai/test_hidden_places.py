"""The bench with hands in the way."""

from engine.amai.rules.cards import Card, sheet_of
from engine.amai.sighting import Sighting
from tests.engine.amai.test_bench import RULES, VOICE, Bench, D, S


class CoveredBench(Bench):
    """What lies in a covered place is as it was last seen."""

    covered, remembered = frozenset(), ()

    def cover(self, *places):
        self.remembered = [(at, card) for card, at in self.lying.items() if at in places]
        self.covered = frozenset(places)
        return self.show()

    def show(self, sighting=None, seconds=1):
        cards = (*self.remembered, *((at, card) for card, at in self.lying.items() if at not in self.covered))
        return super().show(sighting or Sighting(cards, hidden=self.covered, needed=self.covered), seconds)


def test_a_foul_waits_for_its_lane_and_for_no_other():
    bench = CoveredBench().sheet("red").put("Sound", "Sound", S).cover("Sound").lift().show()
    assert bench.fouls == []
    assert bench.cover("Graphics").fouls == ["wrong_order"]


def test_a_card_under_a_hand_has_not_been_withdrawn():
    bench = CoveredBench().sheet("red").put("Sound", "Sound").cover("Sound").lift().cover()
    assert (bench.laid("red"), bench.turns[0]["notices"]) == ({"Sound": 0}, [])


def test_nor_has_one_that_went_with_a_hidden_sheet():
    bench = CoveredBench().sheet("red").put("Sound", "Sound").cover("sheet").clear().cover()
    assert (bench.laid("red"), bench.turns[0]["notices"]) == ({"Sound": 0}, [])


def test_a_card_that_turns_up_after_the_sheet_amends_the_turn():
    bench = CoveredBench().sheet("red").cover("Sound").put("Sound", "Sound", D).lift().cover()
    assert ([turn["laid"] for turn in bench.turns], bench.fouls) == (["Sound and Data on Sound"], [])


def test_also_under_the_next_sheet():
    bench = CoveredBench().sheet("red").cover("conditions").put("conditions", "Legal").lift().sheet("green").cover()
    assert ([turn["laid"] for turn in bench.lift().turns], bench.fouls) == (["Legal", ""], [])


def test_a_wrong_card_that_turns_up_is_that_turn_s_foul():
    bench = CoveredBench().sheet("red").cover("Sound").put("Sound", "Sound", S).lift().cover()
    assert (bench.fouls, bench.take(S).laid("red")) == (["wrong_order"], {"Sound": 0})


def test_cards_that_came_and_went_under_an_arm_lead_to_no_accusation_later():
    bench = CoveredBench("red green").cover("Sound").turn("red", "Sound", "Sound").show().cover().turn("green")
    assert (bench.turn("red", "Sound", D).fouls, bench.laid("red")) == ([], {"Sound": 1})


def test_a_sheet_and_a_system_that_come_in_one_quick_hand_are_no_gap():
    bench = CoveredBench().cover("lost").cover()
    bench.lying = {sheet_of("green"): "sheet", Card("System", 2): "system"}
    bench.show().clear().turn("red").sheet("green").put("Graphics", D).lift()
    assert bench.fouls == ["no_specialisation"]


def test_the_replay_of_a_foul_shows_the_cards_that_have_gone_home():
    bench = CoveredBench().sheet("red").put("conditions", legal := Card("Legal", 1)).put("Sound", D)
    bench.take(legal, sheet_of("red"))
    *_, scene = RULES.archive.scenes(bench.events, VOICE)
    assert bench.fouls == ["no_specialisation"]
    assert "Legal" in str(scene["table"])
