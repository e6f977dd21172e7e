"""A correction records what really happened, at the bench and on the screen."""

from random import Random

import pytest

from engine.amai.rules.cards import Card
from engine.commands import EndEarly, EnterTurn, Leave, LetStand, TakeBack
from engine.errors import RulesError
from engine.events import Hidden
from tests.engine.amai.test_bench import RULES, VOICE, Bench, D, S
from tests.engine.amai.test_screen_referee import begun, choose, taken_up


def round_of_others(bench):
    return bench.turn("green").turn("turquoise")


class TestTakeBackAtTheBench:
    def test_cards_that_still_lie_there_count_when_the_sheet_is_laid_again(self):
        bench = Bench().sheet("red").put("Sound", "Sound", D).lift().obey(TakeBack())
        assert bench.says == "Red, lay your sheet again. Your cards that still lie on the bench count."
        round_of_others(bench.sheet("red").lift().clear()).turn("red", "Sound", D)
        assert (bench.fouls, bench.laid("red")) == ([], {"Sound": 2})
        assert [turn["notices"] for turn in bench.turns] == [[]] * 4

    def test_so_they_do_after_a_restart(self):
        bench = Bench().sheet("red").put("Sound", "Sound").lift()
        bench.referee = RULES.referee(bench.events[0], bench.events[1:])
        assert bench.show().obey(TakeBack()).sheet("red").lift().laid("red") == {"Sound": 0}

    def test_and_when_the_player_lays_another_card_beside_their_sheet(self):
        bench = Bench().sheet("red").put("Sound", "Sound").obey(TakeBack()).put("Sound", D).lift()
        assert (bench.fouls, bench.laid("red")) == ([], {"Sound": 1})

    def test_clearing_the_bench_plays_no_turn(self):
        bench = Bench().sheet("red").event(14).put("Sound", "Sound").obey(TakeBack()).lift().clear()
        assert (bench.turns, bench.says) == ([], "Red's turn: lay your sheet on the bench, then collect.")
        assert (bench.turn("red", "Sound", "Sound").laid("red"), bench.fouls) == ({"Sound": 0}, [])

    def test_the_cards_of_a_later_turn_are_nobodys(self):
        bench = Bench().turn("red").sheet("green").put("Graphics", "Graphics").obey(TakeBack(1))
        bench.lift().sheet("red").lift()
        assert (bench.fouls, bench.laid("red"), bench.laid("green")) == ([], {}, {})


class TestLetStand:
    def test_a_feature_that_came_early_counts_as_itself_when_its_place_comes(self):
        bench = Bench().sheet("red").put("Sound", "Sound", S).lift().obey(LetStand()).clear()
        assert bench.turns[0]["told"] == (
            "Red laid Sound. Red laid Self-learning on Sound early. That counts when its place has come."
        )
        (red, *_) = bench.referee.view(VOICE)["players"]
        assert [card["laid"] for card in red["lanes"][0]] == [True, False, False, True, False]
        round_of_others(bench).turn("red", "Sound", D, D)
        assert (bench.fouls, bench.laid("red")) == (["wrong_order"], {"Sound": 3})

    def test_a_feature_does_not_count_as_its_specialisation(self):
        bench = Bench().sheet("red").put("Sound", D).lift().obey(LetStand()).clear()
        assert bench.laid("red") == {}
        assert round_of_others(bench).turn("red", "Sound", "Sound").laid("red") == {"Sound": 1}
        assert bench.fouls == ["no_specialisation"]

    def test_a_card_for_which_the_system_has_no_place_does_not_count(self):
        bench = Bench().sheet("red").put("Sound", "Sound", "Independent").lift().obey(LetStand())
        assert bench.laid("red") == {"Sound": 0}
        assert bench.turns[0]["notices"] == ["Red could not play Independent, so that stays in the hand."]

    def test_a_forbidden_build_counts(self):
        bench = Bench().sheet("red").event(14).put("Sound", D, "Sound").lift().obey(LetStand())
        assert (bench.fouls, bench.laid("red")) == (["no_build"], {"Sound": 1})

    def test_a_card_that_lies_ahead_can_be_lost(self):
        bench = Bench().sheet("red").put("Sound", "Sound", S).lift().obey(LetStand()).clear()
        round_of_others(bench).sheet("red").event(9).put("lost", S).lift()
        work = bench.referee.match.position.works["red"]
        assert (bench.fouls, dict(work.laid), work.ahead) == (["wrong_order"], {"Sound": 0}, ())

    def test_the_text_notation_keeps_it(self):
        bench = Bench().sheet("red").put("Sound", "Sound", S).lift().obey(LetStand())
        lines = RULES.archive.write(bench.events)
        assert lines[-1] == "1. red: Sound: Sound; ahead Sound Self-learning {let stand}"
        read = RULES.archive.read(bench.events[0].setup, list(enumerate(lines, 1)))
        assert RULES.archive.write(read) == lines

    def test_an_older_record_is_counted_as_it_was(self):
        bench = Bench()
        lines = [*RULES.archive.write(bench.events), "1. red: Sound: Sound Self-learning {let stand}"]
        started, *past = RULES.archive.read(bench.events[0].setup, list(enumerate(lines, 1)))
        assert RULES.referee(started, past).match.position.works["red"].laid == {"Sound": 1}

    def test_no_entered_turn_lays_a_card_ahead(self):
        with pytest.raises(RulesError, match="only in a turn that was let stand"):
            Bench().obey(EnterTurn({"ahead": [["Sound", D]]}))


class TestEnterATurn:
    def test_it_begins_with_what_the_camera_has_counted(self):
        bench = Bench().sheet("red").event(1).put("Sound", "Sound", D)
        draft = bench.referee.options({}, VOICE)
        assert draft["says"].endswith("Red laid Sound and Data on Sound.")
        more = next(one for one in draft["options"] if one["says"] == "Language")
        bench.obey(EnterTurn(more["play"]))
        assert (bench.laid("red"), len(bench.turns[0]["events"])) == ({"Sound": 1, "Language": 0}, 1)

    def test_or_with_no_cards(self):
        bench = Bench().sheet("red").put("Sound", "Sound")
        (afresh,) = (one for one in bench.referee.options({}, VOICE)["options"] if one["group"] == "afresh")
        assert bench.referee.options(afresh["play"], VOICE)["says"] == "Red laid nothing."

    def test_a_card_that_the_camera_has_counted_is_not_counted_again(self):
        bench = Bench().sheet("red").put("Sound", "Sound", Card(D, 30))
        bench.obey(EnterTurn(bench.referee.options({}, VOICE)["play"])).clear()
        assert round_of_others(bench).turn("red", "Sound", Card(D, 30)).laid("red") == {"Sound": 1}

    def test_more_cards_than_a_hand_get_a_word_before_and_after(self):
        bench, ten = Bench(), {"discard": [D] * 10}
        word = "Red played 10 cards, which is more than a hand."
        assert bench.referee.options(ten, VOICE)["says"].endswith(word)
        assert bench.obey(EnterTurn(ten)).turns[0]["notices"] == [word]


class TestOnTheScreen:
    @pytest.mark.parametrize("seed", range(8))
    def test_another_players_leaving_keeps_the_turn_in_progress(self, seed):
        rng, (events, referee) = Random(seed), begun(seed)
        for _ in range(40):
            choose(referee, events, rng)
            if not (isinstance(events[-1], Hidden) and events[-1].facts["begun"]):
                continue
            before, mover = events[-1].facts, referee.status.player
            for leaver in {"red", "green", "purple"} - {mover}:
                record = list(events)
                record += taken_up(record).obey(Leave(leaver.upper()), 1)
                after = record[-1].facts
                assert after["begun"]
                assert after["stage"]["build"] == before["stage"]["build"]
                assert len(after["stage"]["events"]) >= len(before["stage"]["events"])
                restarted, turn = taken_up(record), referee.status.turn
                assert restarted._turn_begun
                while restarted.status.turn == turn:
                    choose(restarted, record, rng)
                RULES.archive.check(record)

    def test_a_match_that_was_over_goes_on_with_cards_that_no_export_has_shown(self):
        def cards_after_taking_back():
            events, referee = begun(1)
            shown = events[-1].facts["deal"]
            events += referee.obey(EndEarly(), 1) + referee.obey(TakeBack(), 1)
            events += referee.see(None, 2)
            assert events[-1].facts["deal"]["piles"] != shown["piles"]
            assert taken_up(list(events)).options({}, VOICE) == referee.options({}, VOICE)
            return events[-1].facts["deal"]["piles"]

        assert cards_after_taking_back() != cards_after_taking_back()
