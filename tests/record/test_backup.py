import io
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from engine.errors import NeurotableError
from neurotable.cli import main
from record.evidence import Album
from record.intake import Outcome
from record.restore import BadBackup
from record.scratch import scratch_in
from tests.learnt import write_learnt_board
from tests.support import library_of

SAMPLES = Path(__file__).parents[1] / "data"
CARDS = '[[event]]\nnumber = 3\ntitle = "Rain"\neffect = "draw"\n'


def backup_of(library, scratch=None, **options):
    with closing(library.backup(scratch or library.folder.parent, **options)) as made:
        return b"".join(made)


def restore(library, backup):
    return library.restore(io.BytesIO(backup), "it")


def with_files(backup, files):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(backup)) as old, zipfile.ZipFile(changed, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | files).items():
            new.writestr(name, content)
    return changed.getvalue()


@pytest.fixture
def backup(told, data, library):
    """Made in mid-match."""
    (data / "settings.toml").write_text("[panel]\nport = 8000\n")
    told.begin().turn("Bo", "FWD", "d2")
    return backup_of(library)


@pytest.fixture
def away(tmp_path):
    return library_of(tmp_path / "away")


@pytest.fixture
def command(capfd):
    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main(["matches", *map(str, words)])
        return stopped.value.code, capfd.readouterr().err

    return run


def test_a_backup_is_restored_whole_and_overwrites_nothing(backup, library, away):
    away.take_in(b'[Level "1.1"]\n[Players "red green"]')
    (away.folder / "settings.toml").write_text("# theirs")
    assert [restore(away, backup).matches for _ in range(2)] == [{Outcome.ADDED: 1}, {Outcome.ALREADY_THERE: 1}]
    (ours,) = library.matches()
    assert away.replay(ours.id) == library.replay(ours.id)
    assert away.album.photos(ours.id) == library.album.photos(ours.id) != {}
    assert away.album.with_cards(ours.id) == away.album.numbers(ours.id) == {1}
    assert len(away.matches()) == 2
    assert [path.read_text()[:7] for path in sorted(away.folder.glob("settings.*"))] == ["[panel]", "# their"]


@pytest.mark.slow
def test_the_files_of_every_game_are_backed_up_and_no_others(data, library, away):
    write_learnt_board(data / "board")
    (data / "amai.toml").write_text(CARDS)
    (data / "pin.json").write_text("{}")
    (away.folder / "amai.toml").mkdir(parents=True)
    (away.folder / "board").touch()
    restored = restore(away, backup_of(library))
    assert sorted(restored.files) == ["amai.toml", "board/artwork.png", "board/board.json"]
    assert all((away.folder / name).read_bytes() == (data / name).read_bytes() for name in restored.files)
    assert not (away.folder / "pin.json").exists()


def test_an_older_backup_takes_no_turn_away(backup, told, library):
    told.turn("Mo", "FWD", "b6")
    assert restore(library, backup).matches == {Outcome.ALREADY_THERE: 1}
    assert library.matches()[0].turns == 2


def test_a_backup_of_release_1_is_restored(command, away, data):
    shutil.copytree(SAMPLES / "record-1", data)
    assert command("restore", SAMPLES / "release-1" / "backup.zip", "--data", away.folder) == (0, "")
    original = library_of(data)
    assert [away.replay(match.id) for match in away.matches()] == [original.replay(m.id) for m in original.matches()]
    assert "usb:1" in (away.folder / "settings.toml").read_text()


def test_a_backup_that_is_cut_off_is_refused(backup, library):
    with pytest.raises(BadBackup, match="not a Neurotable backup, or it is cut off"):
        restore(library, backup[:-100])


@pytest.mark.slow
def test_no_flipped_byte_in_a_backup_gives_an_internal_fault(backup, library, away):
    rng, (match,) = Random(1), library.matches()
    for _ in range(200):
        damaged = bytearray(backup)
        damaged[rng.randrange(-400, 200)] ^= 1 << rng.randrange(8)  # where the zip file describes itself
        try:
            restore(away, damaged)
        except NeurotableError as error:
            assert " it" in f" {error}"
    assert away.matches() == [match]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"settings.toml": "[panel]\nport = -1"}, "panel.port"),
        ({"settings.toml": '[table]\ngame = "chess"'}, "unknown game"),
        ({"settings.toml": '[camera]\nsource = "elsewhere.mp4"'}, "elsewhere.mp4"),
        ({"amai.toml": "[[system"}, "amai.toml"),
        ({"board/board.json": "{}"}, "artwork.png is missing"),
        ({"board/board.json": "{}", "board/artwork.png": ""}, "board.json is damaged"),
    ],
)
def test_a_faulty_file_is_named_and_left_out(files, cause, backup, command, away, tmp_path):
    (path := tmp_path / "faulty.zip").write_bytes(with_files(backup, files))
    status, said = command("restore", path, "--data", away.folder)
    assert (status, cause in said, "scratch" in said, len(away.matches())) == (1, True, False, 1)
    assert not any((away.folder / name).exists() for name in files)


def test_a_record_that_is_newer_installs_nothing(backup, data, away):
    newer = bytearray(zipfile.ZipFile(io.BytesIO(backup)).read("matches.sqlite3"))
    newer[60:64] = (1000).to_bytes(4)
    with pytest.raises(BadBackup, match="newer Neurotable"):
        restore(away, with_files(backup, {"matches.sqlite3": bytes(newer)}))
    assert list(away.folder.iterdir()) == []


def test_damaged_photos_are_named_and_block_no_backup(command, data, library, away, tmp_path):
    shutil.copytree(SAMPLES / "cut-photos", data)
    status, said = command("backup", tmp_path / "all.zip", "--data", data)
    assert (status, "photos.sqlite3 is damaged" in said, "matches.sqlite3" in said) == (0, True, False)
    assert restore(away, (tmp_path / "all.zip").read_bytes()).left_out == []
    assert away.matches() == library.matches() != []


@pytest.mark.parametrize("scratch", [".", "no such folder"])
def test_the_photos_that_can_be_read_outlive_the_damage(scratch, backup, library, away, tmp_path):
    (match,), photos = library.matches(), {n: Random(n).randbytes(30_000) for n in range(2, 22)}
    Album(library.folder).keep(match.id, photos)
    whole = library.album.path.read_bytes()
    library.album.path.write_bytes(whole[: len(whole) // 2 // 4096 * 4096])
    restore(away, backup_of(library, tmp_path / scratch))
    saved = {n: jpeg for n, jpeg in away.album.photos(match.id).items() if n in photos}
    assert len(saved) >= 6
    assert saved.items() <= photos.items()


def test_a_restore_into_a_folder_with_damaged_photos_spares_its_record(backup, library, away):
    shutil.copytree(SAMPLES / "cut-photos", away.folder)
    assert restore(away, backup).left_out == []
    assert away.album.numbers(library.matches()[0].id) == {1}
    assert not list(away.folder.glob("damaged-*/matches.sqlite3"))


@pytest.mark.slow
def test_the_next_backup_clears_up_after_a_killed_one(backup, command, data, tmp_path):
    (out := tmp_path / "stick").mkdir()
    killed = (
        "import os, sys; from neurotable.cli import main;"
        "os.fsync = lambda file: os.kill(os.getpid(), 9); main(sys.argv[1:])"
    )
    arguments = ["matches", "backup", out / "monday.zip", "--data", data]
    assert subprocess.run([sys.executable, "-c", killed, *arguments], check=False).returncode == -9
    assert list(out.iterdir())
    with scratch_in(tmp_path) as elsewhere:
        (elsewhere / "copy").touch()
        assert command("backup", out / "tuesday.zip", "--data", data)[0] == 0
        backup_of(library_of(data), tmp_path)
        assert (elsewhere / "copy").exists()
    assert [path.name for path in out.iterdir()] == ["tuesday.zip"]
