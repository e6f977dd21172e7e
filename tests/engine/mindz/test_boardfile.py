import pytest

from engine.errors import NeurotableError
from engine.mindz.rules.boardfile import classic, load_board, parse_board

TEXT = classic().source


def test_the_classic_board():
    board = classic()
    assert (len(board.circles), len(board.safe), len(board.links)) == (81, 9, 272)
    assert board.facing == {"turquoise": 0, "red": 2, "purple": 4, "green": 6}
    assert board.clockwise(["red", "turquoise", "green", "purple"]) == ["turquoise", "red", "purple", "green"]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.upper().encode(),
        (TEXT + "# café\n").encode("cp1252"),
        TEXT.replace("o o", "o\to").encode(),
    ],
)
def test_a_file_as_editors_save_it_is_the_same_board(saved, tmp_path):
    (tmp_path / "board.toml").write_bytes(saved)
    assert load_board(tmp_path / "board.toml").fingerprint == classic().fingerprint


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"d1"', '"e5"', "line 18: e5 is SAFE"),
        ('"d1"', '"d10"', "line 18: the grid has no circle 'd10'"),
        ('"d1"', '"a6"', "line 19: a6 is used twice"),
        ('"d9"', '"h5"', "line 24: .*facing"),
        ('red = "a6"', "", "no circle for red"),
        ('red = "a6"', 'rde = "a6"', "line 19: unknown colour"),
        ("o o o * o o o o o", "o o o * o o o o", "line 8: this row has 8 places"),
        ("o o o * o o o o o", "o o o x o o o o o", "line 8: the grid has 'x'"),
        ("[end]", "[end", "line"),
        ("name =", "nmae =", "line 1: .*nmae"),
        ("name =", 'cut = [["a1", "c1"]]\nname =', "line 1: a1 and c1 are not neighbours"),
    ],
)
def test_a_broken_board_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(NeurotableError, match=cause):
        parse_board(TEXT.replace(old, new))
