"""TOML that would take a parser gigabytes never reaches one."""

import itertools
import tomllib

import pytest
import tomlkit

from engine.amai.rules.contentfile import parse_content
from engine.errors import NeurotableError
from engine.mindz.rules.board import circle_at
from engine.mindz.rules.boardfile import MAX_SIDE, parse_board
from engine.textfiles import parse_toml
from firmware.settings import FILE_NAME, load_settings, save_changes

DEEP, MANY = "nested too deeply: line 2", "more than 5,000 keys"
KEY = "a." * 500 + "a"
COSTLY = {
    "dotted": ("a." * 30_000 + "a = 1", MANY),
    "dotted, without a value": ("a." * 30_000 + "\n", MANY),
    "shorter": (f"\n{KEY} = 1", DEEP),
    "quoted": ("\n" + "\"=\".'#'." * 500 + "a = 1", DEEP),
    "spaced": ("\n" + "a \t. " * 500 + "a = 1", DEEP),
    "a header": (f"\n[{KEY}]", DEEP),
    "a list's header": (f"\n[[{KEY}]]", DEEP),
    "in an inline table": (f"\nx = {{ {KEY} = 1 }}", DEEP),
    "inline tables": ("\nx = " + "{ a = " * 500, DEEP),
    "lists": ("\nx = " + "[" * 500, DEEP),
    "many keys": ("".join(f"k{n}.b.c.d.e.f = 1\n" for n in range(2000)), MANY),
    "many headers": ("[[a]]\n" * 6000, MANY),
    "after a quote in a comment": (f'# """\n{KEY} = 1', DEEP),
    "after a backslash": (f"x = ['\\', \"\\\\\", '''\\''']\n{KEY} = 1", DEEP),
    "after a string that ends in quotes": (f'\nx = {{ y = """a"""", {KEY} = 1 }}', DEEP),
    "large": ("#" * 300_000, "larger than 256 kB"),
}


@pytest.mark.parametrize(("text", "cause"), COSTLY.values(), ids=COSTLY)
def test_every_reader_refuses_it_unparsed(text, cause, tmp_path, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    monkeypatch.delattr(tomlkit, "parse")
    (tmp_path / FILE_NAME).write_text(text, "utf-8-sig")  # so much punctuation could pass for UTF-16
    for read in (
        lambda: parse_board(text),
        lambda: parse_content(text),
        lambda: load_settings(tmp_path),
        lambda: save_changes(tmp_path, {"table": {"language": "nl"}}),
    ):
        with pytest.raises(NeurotableError, match=cause):
            read()


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_strings_and_comments_do_not_count(quote):
    words = ". [ { = " * 6000
    assert parse_toml(f"# {words}\na.b = {quote}{words}{quote}") == {"a": {"b": words}}


def test_the_largest_board_may_list_every_link():
    places = list(itertools.product(range(MAX_SIDE), repeat=2))
    steps = ((0, 1), (1, 0), (1, 1), (1, -1))
    ends = [((x, y), (x + dx, y + dy)) for x, y in places for dx, dy in steps]
    cut = [[circle_at(*one), circle_at(*other)] for one, other in ends if min(other) >= 0 and max(other) < MAX_SIDE]
    assert parse_toml(f"cut = {cut}") == {"cut": cut}
