"""Reads systems and Events from TOML. An owner's entries replace the shipped ones of the same number."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import IO, Annotated, Any, TypeVar

import msgspec

from engine.amai.rules.cards import CONDITIONS, EVENT_COUNT, HIGHEST_SYSTEM, KINDS
from engine.amai.rules.content import THEMES, Content, Effect, EventCard, System, checked_plan
from engine.errors import NeurotableError, RulesError, cause_of, known
from engine.textfiles import parse_toml, read_text

FILE_NAME = "amai.toml"

T = TypeVar("T")
Title = Annotated[str, msgspec.Meta(min_length=1, max_length=40)]
Sentence = Annotated[str, msgspec.Meta(max_length=160)]


class ContentError(NeurotableError):
    pass


class _System(msgspec.Struct, forbid_unknown_fields=True):
    number: Annotated[int, msgspec.Meta(ge=1, le=HIGHEST_SYSTEM)]
    theme: str
    title: Title
    plan: dict[str, str | list[str]]
    idea: Sentence = ""
    two_players: bool = True


class _Event(msgspec.Struct, forbid_unknown_fields=True):
    number: Annotated[int, msgspec.Meta(ge=1, le=EVENT_COUNT)]
    title: Title
    effect: str
    lesson: Sentence = ""
    count: Annotated[int, msgspec.Meta(ge=1, le=3)] = 1
    card: str | None = None
    unless: str | None = None
    everyone: bool = False


class _File(msgspec.Struct, forbid_unknown_fields=True):
    system: list[dict[str, Any]] = []
    event: list[dict[str, Any]] = []


@cache
def shipped() -> Content:
    """Printed cards and records name these by their numbers, so their plans and effects never change."""
    texts = (
        files("engine.amai.rules").joinpath(f"shipped/{name}.toml").read_text("utf-8") for name in ("systems", "events")
    )
    return Content(*_entries("\n".join(texts)))


def load_content(path: Path) -> Content:
    try:
        return parse_content(read_text(path))
    except ContentError as error:
        raise ContentError(f"{path}: {error}") from error


@lru_cache(maxsize=4)
def parse_content(text: str) -> Content:
    systems, events = _entries(text)
    content = Content(
        {**shipped().systems, **systems}, {**shipped().events, **events}, text if systems or events else ""
    )
    if len(content.dealt(2, own=False)) < 2:
        raise ContentError("at least two systems must be left in for two players")
    return content


def _entries(text: str) -> tuple[dict[int, System], dict[int, EventCard]]:
    try:
        file = msgspec.convert(parse_toml(text), _File)
    except (ValueError, msgspec.ValidationError) as error:
        raise ContentError(cause_of(error)) from None
    return _numbered(text, "system", file.system, _system), _numbered(text, "event", file.event, _event)


def _numbered(text: str, what: str, tables: list[dict[str, Any]], read: Callable[[Any], tuple[int, T]]) -> dict[int, T]:
    heads = [n for n, line in enumerate(text.splitlines(), 1) if re.match(rf"\s*\[\[\s*{what}\s*]]", line, re.I)]
    entries: dict[int, T] = {}
    for index, table in enumerate(tables):
        try:
            number, entry = read({key.lower(): value for key, value in table.items()})
            if entries.setdefault(number, entry) is not entry:
                raise RulesError(f"number {number} is given twice")
        except (RulesError, msgspec.ValidationError) as error:
            where = f"that begins at line {heads[index]}" if len(heads) == len(tables) else index + 1
            raise ContentError(f"the {what} {where}: {cause_of(error)}") from None
    return entries


def _system(table: object) -> tuple[int, System]:
    given = msgspec.convert(table, _System, strict=False)
    lanes = {
        re.sub(r"[_\s-]+", " ", name): re.findall(
            r"(?i)self[ -]?learning|[^\s,;]+", cards if isinstance(cards, str) else " ".join(cards)
        )
        for name, cards in given.plan.items()
    }
    plan = checked_plan(
        {name: [re.sub(r"(?i)^self[ -]?", "Self-", card) for card in cards] for name, cards in lanes.items()}
    )
    theme = known(given.theme, THEMES, "theme")
    return given.number, System(given.number, theme, _line(given.title), _line(given.idea), plan, given.two_players)


def _event(table: object) -> tuple[int, EventCard]:
    given = msgspec.convert(table, _Event, strict=False)
    effect = Effect(known(given.effect, list(Effect), "effect"))
    if (given.card or given.everyone) and effect not in (Effect.LOSE_HAND, Effect.LOSE_FREE):
        raise RulesError("only lose_hand and lose_free take `card` and `everyone`")
    if given.count > 1 and effect not in (Effect.DRAW, Effect.LOSE_HAND, Effect.LOSE_FREE):
        raise RulesError("only draw, lose_hand and lose_free take a `count`")
    if given.unless and effect == Effect.DRAW:
        raise RulesError("drawing harms nobody, so it takes no `unless`")
    card, unless = (
        given.card and known(given.card, KINDS, "card"),
        given.unless and known(given.unless, CONDITIONS, "Condition"),
    )
    words = (_line(given.title), _line(given.lesson))
    return given.number, EventCard(
        given.number, *words, effect, given.count, card or None, unless or None, given.everyone
    )


def _line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def texts(file: IO[bytes], *_: object, **__: object) -> Iterator[tuple[int, str, str, list[str]]]:
    """For Babel: the sentences of a shipped file."""
    systems, events = _entries(file.read().decode())
    pairs = [(s.title, s.idea) for s in systems.values()] + [(e.title, e.lesson) for e in events.values()]
    return ((1, "_", text, []) for pair in pairs for text in pair)
