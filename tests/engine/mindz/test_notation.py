import pytest

from neurotable import NotationError, Position, RulesError

LINE = (
    "2.2 basic long_die; turquoise d9 fired place 1; red a6 tokens b5 c7 function FWD ANY1 LEFT; green i4; red to play"
)


def test_a_line_is_written_as_it_is_read_whatever_its_case_and_spaces():
    assert str(Position.parse(LINE)) == str(Position.parse(f" {LINE.upper().replace(' ', '  ')};\n")) == LINE


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", NotationError),
        ("1.1; red a6; green i4", NotationError),
        ("1.1; red; green i4; red to play", NotationError),
        ("1.1; red a6 function FWD; green i4; red to play", NotationError),
        (LINE * 20, NotationError),
        ("1.1; red a6; green a6; red to play", RulesError),
        ("1.1; red a6 place 1; green i4; green to play", RulesError),
        ("1.1; red a6; green i4; purple to play", RulesError),
    ],
)
def test_malformed_and_impossible_lines_have_errors_of_their_own(text, error):
    with pytest.raises(error):
        Position.parse(text)
