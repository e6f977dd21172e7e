import json

import pytest

from engine.errors import RulesError
from engine.mindz.formats.judge import judge
from engine.mindz.rules.boardfile import classic, load_board
from tests.support import DATA

QUESTION = {"level": "1.1", "player": "red", "bots": {"red": "a6", "green": "i4"}, "cards": ["FWD"]}


def listed(outcomes):
    return sorted((o["bot"], sorted(o["collected"]), o["shot"] or "", o["finished"]) for o in outcomes)


def test_600_turns_have_exactly_their_legal_outcomes():
    boards = {"classic": classic(), "notched": load_board(DATA / "notched.toml")}
    cases = [json.loads(line) for line in (DATA / "cases.jsonl").read_text().splitlines()]
    assert len(cases) == 600
    for case in cases:
        board, outcomes = boards[case.pop("board")], case.pop("outcomes")
        assert listed(judge(case, board)["outcomes"]) == listed(outcomes), case


def test_letter_case_and_spaces_do_not_matter():
    typed = {"level": 1.1, "player": "Red ", "bots": {"RED": "A6", "Green": " i4"}, "cards": ["fwd"], "tokens": None}
    assert judge(typed, classic()) == {"outcomes": [{"bot": "b6", "collected": (), "shot": None, "finished": False}]}


def test_shoot_that_cannot_be_fired_has_no_outcomes():
    assert judge(QUESTION | {"cards": ["FWD", "SHOOT"]}, classic()) == {"outcomes": []}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"level": "4.1"}, "unknown level '4.1'"),
        ({"player": "purple"}, "unknown player"),
        ({"bots": {"red": "a6", "pink": "a1"}}, "unknown colour 'pink'"),
        ({"bots": {"red": "a6", "green": "z9"}}, "no circle 'z9'"),
        ({"bots": {"red": "b6", "green": "b6"}}, "two pieces are on b6"),
        ({"bots": {"red": "i6", "green": "b6"}}, "already finished"),
        ({"cards": ["JUMP"]}, "unknown card"),
        ({"cards": "FWD"}, "`cards`"),
        ({"cards": ["LOOPFWD"]}, "not played at level 1.1"),
        ({"cards": ["SHOOT"], "shoot_used": True}, "only once"),
        ({"cards": ["SHOOT"], "level": "2.1"}, "not played at level 2.1"),
        ({"cards": ["FUNC"], "level": "1.2"}, "needs a function"),
        ({"cards": ["FWD"] * 8}, "at most 7"),
        ({"cards": ["FWD"] * 55, "level": "3.1"}, "at most 54"),
        ({"tokens": {"red": ["b2"]}}, "has no tokens"),
        ({"house_rules": ["long_dye"]}, "unknown house rule"),
        ({"shot_used": True}, "unknown field `shot_used`"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(change, cause):
    with pytest.raises(RulesError, match=cause):
        judge(QUESTION | change, classic())
