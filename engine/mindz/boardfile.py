"""Reads a board from its TOML file."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

from engine.errors import BoardError, RulesError, known
from engine.mindz.board import COMPASS, Board, circle_at, place_of
from engine.mindz.cards import COLOURS
from engine.text import parse_toml, read_text

MAX_SIDE = 26  # columns are named by one letter


class _File(msgspec.Struct, forbid_unknown_fields=True):
    grid: str
    start: dict[str, str]
    end: dict[str, str]
    name: str = "board"
    cut: list[tuple[str, str]] = []
    facing: dict[str, str] = {}


@cache
def classic() -> Board:
    return parse_board(files("engine.mindz").joinpath("boards/classic.toml").read_text("utf-8"))


def load_board(path: Path | str) -> Board:
    """The board that a file describes. Raises NeurotableError with the cause."""
    text = read_text(Path(path))
    try:
        return parse_board(text)
    except BoardError as error:
        raise BoardError(f"{path}: {error}") from error


def parse_board(text: str) -> Board:
    try:
        return _board(msgspec.convert(parse_toml(text), _File), text)
    except (ValueError, msgspec.ValidationError, RulesError) as error:
        raise BoardError(str(error).replace("`$.", "`")) from error


def _board(file: _File, text: str) -> Board:
    rows = _rows(file.grid)
    marks = {circle_at(x, y): mark for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row)}
    circles = frozenset(circle for circle, mark in marks.items() if mark != ".")
    safe = frozenset(circle for circle in circles if marks[circle] == "*")
    start, end = _homes("start", file.start, circles, safe), _homes("end", file.end, circles, safe)
    homes = [*start.values(), *end.values()]
    if shared := next((circle for circle in homes if homes.count(circle) > 1), None):
        raise BoardError(f"{shared} is used twice as a START or END")
    for colour in file.facing:
        known(colour, COLOURS, "colour in [facing]")
    facing = {colour: _facing(colour, file.facing.get(colour), start[colour], end[colour]) for colour in COLOURS}
    cut = frozenset(_cut(pair, circles) for pair in file.cut)
    return Board(file.name, len(rows[0]), len(rows), circles, safe, cut, start, end, facing, text)


def _rows(grid: str) -> list[str]:
    rows = ["".join(line.lower().split()) for line in grid.splitlines() if line.strip()]
    if not rows:
        raise BoardError("the grid is empty")
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise BoardError(f"the grid is larger than {MAX_SIDE} by {MAX_SIDE}")
    for number, row in enumerate(rows, 1):
        if odd := next((mark for mark in row if mark not in "o*."), None):
            raise BoardError(f"line {number} of the grid has {odd!r}: use o, * or .")
        if len(row) != len(rows[0]):
            raise BoardError(f"line {number} of the grid has {len(row)} places, but the first has {len(rows[0])}")
    return rows


def _circle(name: str, circles: frozenset[str], where: str) -> str:
    if (circle := name.strip().lower()) not in circles:
        raise BoardError(f"{where}: the grid has no circle {name!r}")
    return circle


def _homes(section: str, given: dict[str, str], circles: frozenset[str], safe: frozenset[str]) -> dict[str, str]:
    for colour in given:
        known(colour, COLOURS, f"colour in [{section}]")
    homes = {}
    for colour in COLOURS:
        if colour not in given:
            raise BoardError(f"[{section}] gives no circle for {colour}")
        homes[colour] = _circle(given[colour], circles, f"[{section}] {colour}")
        if homes[colour] in safe:
            raise BoardError(f"[{section}] {colour}: {homes[colour]} is SAFE, which a START or END cannot be")
    return homes


def _facing(colour: str, word: str | None, start: str, end: str) -> int:
    if word is not None:
        return COMPASS.index(known("".join(filter(str.isalpha, word)), COMPASS, f"direction for {colour}"))
    right, up = (b - a for a, b in zip(place_of(start), place_of(end), strict=True))
    if abs(right) == abs(up):
        raise BoardError(f"{colour}'s END lies diagonally from its START, so [facing] must give its direction")
    if abs(up) > abs(right):
        return COMPASS.index("north" if up > 0 else "south")
    return COMPASS.index("east" if right > 0 else "west")


def _cut(pair: tuple[str, str], circles: frozenset[str]) -> frozenset[str]:
    a, b = (_circle(name, circles, "cut") for name in pair)
    if max(abs(p - q) for p, q in zip(place_of(a), place_of(b), strict=True)) != 1:
        raise BoardError(f"cut: {a} and {b} are not neighbours")
    return frozenset((a, b))
