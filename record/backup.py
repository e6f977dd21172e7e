"""Everything in a data folder as one zip file, and back."""

import shutil
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from typing import IO

import msgspec

from record import evidence, store
from record.database import DamagedRecord, UnusableRecord, connect, connect_to_read, guard
from record.evidence import Album
from record.intake import Outcome, is_start_of
from record.match import Recorded, RecordError
from record.rescue import rescue
from record.store import Store

FORMAT, VERSION = "neurotable-backup", 1
HEAD = "backup.json"
DATABASES = (store.FILE_NAME, evidence.FILE_NAME)
SETTINGS = "settings.toml"
BATCH = 200  # matches to a commit, so that a table in play never waits long


class _Head(msgspec.Struct):
    format: str
    version: int


def write_backup(
    folder: Path, game_files: Sequence[str], out: IO[bytes], scratch: Path, *, veiled: bool = False
) -> None:
    """Each database is copied as it stands at one moment. A `veiled` backup lacks the hidden cards of open matches."""
    with (
        guard("back up", folder / store.FILE_NAME),
        tempfile.TemporaryDirectory(dir=scratch) as copies,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        archive.writestr(HEAD, msgspec.json.encode(_Head(FORMAT, VERSION)))
        for name in (name for name in DATABASES if (folder / name).exists()):
            with closing(connect_to_read(folder / name)) as db, closing(connect(Path(copies, name))) as copy:
                db.backup(copy)
            if veiled and name == store.FILE_NAME:
                with Store(Path(copies), write=True) as copied:
                    copied.veil()
            archive.write(Path(copies, name), name)
        for name in (name for name in (SETTINGS, *game_files) if (folder / name).exists()):
            archive.write(folder / name, name)


def restore(path: Path, kept: Store, game_files: Sequence[str]) -> Counter[Outcome]:
    """Adds what the folder lacks. No match is overwritten, and a file that differs is kept beside the restored one."""
    folder = kept.path.parent
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        _unpack(path, unpacked := Path(scratch), [*DATABASES, SETTINGS, *game_files])
        outcomes: Counter[Outcome] = Counter()
        with _opened(unpacked, path) as backup:
            ids = reversed([summary.id for summary in backup.matches()])
            while batch := [backup.match(id_) for id_ in islice(ids, BATCH)]:
                placed = [(match.id, *_place(match, kept)) for match in batch]
                kept.save(match for _, match, _ in placed)
                outcomes.update(outcome for *_, outcome in placed)
                for old_id, match, _ in placed:
                    if photos := Album(unpacked).photos(old_id):
                        Album(folder).keep(match.id, photos)
        for name in (name for name in (SETTINGS, *game_files) if (unpacked / name).exists()):
            _put_back(unpacked / name, folder / name)
    return outcomes


def _opened(unpacked: Path, path: Path) -> Store:
    """A record that was damaged when it was backed up is rescued like any other."""
    try:
        try:
            with Store(unpacked, write=False) as backup:
                backup.check()
                for summary in list(backup.matches()):
                    backup.match(summary.id)
        except DamagedRecord:
            rescue(unpacked)
        return Store(unpacked, write=False)
    except UnusableRecord as error:
        raise RecordError(f"{path} was written by a newer Neurotable") from error


def _place(match: Recorded, kept: Store) -> tuple[Recorded, Outcome]:
    """A match that was played on differently in both places is kept twice."""
    for id_ in (f"{match.id}-{n}" if n > 1 else match.id for n in count(1)):
        there, match_as = kept.find(id_), Recorded(id_, match.entries)
        if there is None or is_start_of(match, there):
            return match_as, Outcome.ALREADY_THERE if there else Outcome.ADDED
        if is_start_of(there, match):
            return match_as, Outcome.EXTENDED
    raise AssertionError


def _unpack(path: Path, into: Path, wanted: Sequence[str]) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            with archive.open(HEAD) as file:
                head = msgspec.json.decode(file.read(1000), type=_Head)
            if head.format != FORMAT:
                raise KeyError(FORMAT)
            if head.version > VERSION:
                raise RecordError(f"{path} was written by a newer Neurotable")
            members = [member for member in archive.infolist() if member.filename in wanted]
            if 2 * sum(member.file_size for member in members) > shutil.disk_usage(into).free:
                raise RecordError(f"there is no room on the disk to restore {path}")
            archive.extractall(into, members)
    except OSError as error:
        raise RecordError(f"cannot restore {path}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, msgspec.DecodeError) as error:
        raise RecordError(f"{path} is not a Neurotable backup, or it is cut off") from error


def _put_back(restored: Path, place: Path) -> None:
    place.parent.mkdir(exist_ok=True)
    if place.exists() and place.read_bytes() != restored.read_bytes():
        place.rename(next(old for n in count(1) if not (old := place.with_name(f"{place.name}.old{n}")).exists()))
    restored.replace(place)
