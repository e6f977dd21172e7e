"""Text files as editors really save them."""

import codecs
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from engine.errors import NeurotableError

MAX_BYTES = 256 * 1024


def encoding_of(head: bytes) -> str:
    """Notepad and PowerShell write UTF-16 or a byte order mark; everything else writes UTF-8."""
    if len(head) > 1 and (head[0] == 0) != (head[1] == 0):  # UTF-16 without its mark
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise NeurotableError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > most:
        size = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1024} kB"
        raise NeurotableError(f"{path} is larger than {size}")
    return data


def decoded(data: bytes) -> str:
    """With plain line ends and spaces."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return "\n".join(text.replace("\xa0", " ").splitlines()) + "\n"


def read_text(path: Path) -> str:
    return decoded(read_bytes(path, MAX_BYTES))


@dataclass(frozen=True)
class TextFile:
    """A file as it was when it was read. It may be a pipe, or change later, so it is not read again."""

    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(path, read_text(path))


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, naming the line. Keys come back in lower case."""
    try:
        return _lowered(tomllib.loads(text))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise ValueError(f"`{key}` is given twice")
        lowered[key.lower()] = _lowered(value) if isinstance(value, dict) else value
    return lowered
