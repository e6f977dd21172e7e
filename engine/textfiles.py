"""Text files as editors really save them."""

import math
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import charset_normalizer

from engine.errors import NeurotableError

MAX_BYTES = 256 * 1024
# What Notepad, PowerShell and everything else write. Any bytes at all are latin_1, so one of them always fits.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]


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
    text = str(
        charset_normalizer.from_bytes(
            data,
            cp_isolation=ENCODINGS,
            threshold=math.inf,  # a board's grid looks like noise, and must not be refused for that
            steps=MAX_BYTES // 4096,  # the whole file counts, as one name may hold its only letter beyond ASCII
            chunk_size=4096,
            preemptive_behaviour=False,  # an editor does not update a comment that names an encoding
        )[0]
    )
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
