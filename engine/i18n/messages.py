"""What the table says. Events hold a key and its values, so a record can be read in any language."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy

import msgspec

from engine.i18n.languages import translations

BUILT_IN = ("words", "sentences")  # the keys that every voice knows


def _(text: str) -> str:
    """The text in the language that this thread speaks."""
    return translations().gettext(text)


def N_(text: str) -> str:
    """Marks a text for translation, to be looked up when it is said."""
    return text


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    key: str
    values: dict[str, str | int | Message | tuple[Message, ...]] = {}


def message(key: str, /, **values: str | int | Message | tuple[Message, ...]) -> Message:
    return Message(key, values)


def words(text: str) -> Message:
    """A text from a data file. One that is shipped is translated, and an owner's stays as it is."""
    return Message("words", {"text": text})


def in_turn(*sentences: Message) -> Message:
    return Message("sentences", {"all": sentences})


class Voice:
    """Turns messages into sentences, from phrasebooks of key and English text."""

    def __init__(self, *phrasebooks: Mapping[str, str]) -> None:
        """Raises ValueError for a key that is in two of them, as one text would silently hide the other."""
        self._phrases: dict[str, str] = {}
        for book in phrasebooks:
            if clashes := book.keys() & {*self._phrases, *BUILT_IN}:
                raise ValueError(f"these phrase keys are already taken: {', '.join(sorted(clashes))}")
            self._phrases.update(book)
        self._names: Mapping[str, Message] = {}

    def calling(self, names: Mapping[str, Message]) -> Voice:
        """Another voice, which says these messages wherever their keys would be said."""
        other = copy(self)
        other._names = names
        return other

    def say(self, what: str | int | Message | tuple[Message, ...]) -> str:
        if isinstance(what, Message):
            what = self._names.get(what.key, what)
        if isinstance(what, Message) and what.key == "words":
            return (text := str(what.values["text"])) and _(text)
        if isinstance(what, Message) and what.key == "sentences" and isinstance(sentences := what.values["all"], tuple):
            return " ".join(map(self.say, sentences))
        if isinstance(what, Message):
            values = {name: self.say(value) for name, value in what.values.items()}
            return _(self._phrases[what.key]).format_map(values)
        if isinstance(what, tuple):
            *first, last = [self.say(part) for part in what]
            return _("{first} and {last}").format(first=", ".join(first), last=last) if first else last
        return str(what)
