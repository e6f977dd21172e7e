import pytest

from engine.commands import EndEarly, EnterTurn, GoOn, Leave, LetStand, TakeBack
from engine.errors import RulesError
from engine.events import MatchEnded, Setup, TurnTakenBack
from engine.mindz.game import MindzEngine
from engine.mindz.rules.boardfile import classic
from tests.support import VOICE, Tabletop


def three_turns():
    return Tabletop("Bo Mo Jo").turn("Bo", "FWD", "d2").turn("Mo", "FWD", "b6").turn("Jo", "FWD", "f8")


def test_several_turns_are_taken_back_and_the_pieces_are_guided_back():
    table = three_turns().obey(TakeBack(2))
    assert table.says == "Stand Mo on its START."
    assert table.put("Mo", "a6").says == "Stand Jo on its START."
    table.put("Jo", "f9").turn("Mo", "LEFT", "a7")
    assert ([turn.play.bot for turn in table.referee.match.turns], table.fouls) == (["d2", "a7"], [])
    with pytest.raises(RulesError, match="no turn 9"):
        table.obey(TakeBack(9))


def test_a_missed_turn_is_entered_while_the_next_player_has_already_laid():
    table = Tabletop().put("Bo", "d2").roll(1).lay("Mo", "FWD")
    table.obey(EnterTurn({"cards": ["fwd"], "bot": "d2"})).put("Mo", "b6").take()
    assert [(turn.source, turn.play["bot"]) for turn in table.turns] == [("typed", "d2"), ("camera", "b6")]
    assert table.fouls == []


def test_an_illegal_turn_cannot_be_entered():
    table = Tabletop()
    with pytest.raises(RulesError, match="cannot take turquoise to d3"):
        table.obey(EnterTurn({"cards": ["FWD"], "bot": "d3"}))
    assert table.events == []


def test_a_player_who_leaves_is_passed_over_blocks_nothing_and_stays_gone():
    table = three_turns().obey(Leave("turquoise")).put("Bo", None)
    assert table.says.startswith("Mo's turn")
    assert "turquoise" not in table.referee.match.position.bots
    table.obey(TakeBack(1))
    assert table.referee.match.position.racing == ["red", "purple"]


def test_the_match_ends_when_nobody_is_left_to_shoot():
    assert Tabletop().obey(Leave("red")).events[-1] == MatchEnded(pytest.approx(1), ())


def test_an_early_end_can_be_taken_back_without_losing_a_turn():
    table = three_turns().obey(EndEarly())
    assert (table.events[-1].early, table.referee.status.turn) == (True, None)
    assert table.turn("Bo", "FWD", "d3").events[-1].early
    table.put("Bo", "d2").obey(TakeBack()).show()
    assert table.referee.status.turn == 4
    assert table.turn("Bo", "FWD#1", "d3").ends == ["d2", "b6", "f8", "d3"]


def test_no_card_is_called_early_once_the_piles_are_unknown():
    table = Tabletop().turn("Bo", "FWD", "d2").turn("Mo", "FWD", "b6")
    table.obey(EnterTurn({"cards": ["FWD"], "bot": "d3"})).put("Bo", "d3").turn("Mo", "FWD#1", "c6")
    assert table.turn("Bo", "FWD", "d4").notices == []


def test_no_card_is_called_early_after_a_turn_that_does_not_count():
    """Its cards may have been discarded, so the pile runs out sooner than the record says."""
    table = three_turns().obey(TakeBack()).put("Jo", "f9").turn("Jo", "FWD#1", "f8")
    assert (table.turn("Bo", "FWD", "d3").ends[-1], table.notices) == ("d3", [])


@pytest.mark.slow
@pytest.mark.parametrize("entered", [{"cards": ["LEFT"]}, {"cards": ["FUNC"], "function": ["LEFT", "RIGHT", "FWD"]}])
def test_a_computer_makes_one_function_whatever_was_entered_for_it(entered):
    rules = MindzEngine(classic())
    for seed in range(25):
        started = rules.start(Setup("1.2", ("red", "green"), computers={"green": "easy"}, seed=seed), 0)
        referee, events = rules.referee(started), []
        while len(events) < 40 and not referee.match.over:
            position = referee.match.position
            if position.player == "green" and len(events) > 16:
                referee = rules.referee(started, events, camera=False)
                events += referee.see(None, 0) + referee.see(None, 9)
            else:
                question = {"cards": ["LEFT"]} if position.player in position.functions else entered
                events += referee.obey(EnterTurn(referee.options(question, VOICE)["options"][0]["play"]), 0)
        rules.archive.check([started, *events])


class TestGoOn:
    def test_from_a_wrong_move_it_is_not_offered_and_lets_the_move_stand_with_its_cards(self):
        table = Tabletop("Bo Mo Jo").turn("Bo", "FWD", "f3")
        assert table.referee.status.offers & {GoOn, LetStand} == {LetStand}
        (turn,) = table.obey(GoOn()).turns
        assert (turn.source, turn.play["cards"], table.referee.status.player) == ("let_stand", ("FWD",), "red")

    @pytest.mark.parametrize("who", ["Bo", "Jo"], ids=["too_many", "out_of_turn"])
    def test_it_is_refused_while_the_movers_cards_are_seen(self, who):
        table = Tabletop("Bo Mo Jo").roll(1).lay("Bo", "FWD").lay(who, "LEFT")
        assert table.fouls
        with pytest.raises(RulesError, match="missed nothing"):
            table.obey(GoOn())
        assert table.turns == []


class TestALeaverWhoEndsTheMatch:
    def dropped(self):
        table = Tabletop().turn("Bo", "FWD", "d2").turn("Mo", "FWD", "b6")
        assert [player["needed"] for player in table.referee.view(VOICE)["players"]] == [True, True]
        assert table.obey(Leave("red")).referee.status.turn is None
        return table

    @pytest.mark.parametrize(("command", "turn"), [(TakeBack(), 3), (TakeBack(3), 3), (TakeBack(2), 2)])
    def test_comes_back_with_any_take_back(self, command, turn):
        table = self.dropped().obey(command)
        assert (table.referee.status.turn, sorted(table.referee.match.still_playing)) == (turn, ["red", "turquoise"])
        assert not isinstance(table.events[-1], MatchEnded)
        archive = MindzEngine(classic()).archive
        archive.check([table.started, *table.events])
        assert "red leaves" not in archive.write([table.started, *table.events])

    def test_one_of_three_is_not_needed_and_stays_away(self):
        table = three_turns()
        assert not any(player["needed"] for player in table.referee.view(VOICE)["players"])
        assert "red" not in table.obey(Leave("red")).obey(TakeBack()).referee.match.still_playing

    def test_an_import_cannot_bring_back_anybody_else(self):
        table = self.dropped()
        with pytest.raises(RulesError, match="'turquoise' cannot come back now"):
            MindzEngine(classic()).archive.check([table.started, *table.events, TurnTakenBack(9, 3, "turquoise")])
