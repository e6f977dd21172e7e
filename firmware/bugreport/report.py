"""A bug report: the mat in the latest frames, and the match's events, in one zip file that can be played again."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import msgspec

from engine.errors import NeurotableError
from engine.events import Json
from firmware.bugreport.recent_frames import MOST_ITEMS, ReportItem
from record.formats.whole import write_json
from record.match import Recorded

VERSION = 2  # 1 had whole frames, and no `blank` or `why`
MOST_BYTES = 64 * 10**6  # unpacked
HEAD, MATCH = "report.json", "match.json"


class _Version(msgspec.Struct):
    version: int


class _Head(_Version):
    neurotable: str
    game: str
    pieces: Json
    items: list[ReportItem] = msgspec.field(name="cuts")  # their name in the file


@dataclass(frozen=True)
class Report:
    """All that is needed to play the table's last moments again."""

    game: str
    files: Mapping[str, bytes]  # from which the game is put together again
    pieces: Json
    items: list[ReportItem]
    match: bytes | None  # as it is exported

    @property
    def zipped(self) -> bytes:
        bare = [msgspec.structs.replace(item, jpeg=b"") for item in self.items]
        head = _Head(VERSION, version("neurotable"), self.game, self.pieces, bare)
        contents = {HEAD: msgspec.json.format(msgspec.json.encode(head)), MATCH: self.match}
        contents |= {f"game/{name}": content for name, content in self.files.items()}
        contents |= {f"frames/{n:02}.jpg": item.jpeg for n, item in enumerate(self.items)}
        with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
            for name, content in contents.items():
                if content:
                    archive.writestr(zipfile.ZipInfo(name), content)
        return out.getvalue()


def exported(match: Recorded | None) -> bytes | None:
    return write_json(match.shareable).encode() if match else None


def read_report(path: Path) -> Report:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise NeurotableError(f"{path} holds more than {MOST_BYTES // 10**6} MB")
            contents = {name: archive.read(name) for name in archive.namelist()}
        if msgspec.json.decode(contents[HEAD], type=_Version).version > VERSION:
            raise NeurotableError(f"{path} was written by a newer Neurotable")
        head = msgspec.json.decode(contents[HEAD], type=_Head)
        for n, item in enumerate(head.items):
            item.jpeg = b"" if item.command else contents[f"frames/{n:02}.jpg"]
    except OSError as error:
        raise NeurotableError(f"cannot read {path}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, msgspec.DecodeError) as error:
        raise NeurotableError(f"{path} is not a Neurotable bug report, or it is cut off") from error
    files = {name.removeprefix("game/"): content for name, content in contents.items() if name.startswith("game/")}
    return Report(head.game, files, head.pieces, head.items[: MOST_ITEMS + 1], contents.get(MATCH))
