import pytest

from firmware.settings import BOARD_FOLDER
from record.intake import Outcome
from record.match import RecordError
from tests.support import library_of
from vision.mindz import learnt


@pytest.fixture
def backup(told, data, tmp_path):
    """Made in mid-match."""
    (data / "settings.toml").write_text("[panel]\nport = 8000\n")
    told.begin().turn("Bo", "FWD", "d2")
    with (path := tmp_path / "backup.zip").open("wb") as out:
        library_of(data).back_up(out, tmp_path)
    return path


def test_a_backup_is_restored_whole_and_overwrites_nothing(backup, library, tmp_path):
    away = library_of(tmp_path / "away")
    away.take_in(b'[Level "1.1"]\n[Players "red green"]')
    (away.folder / "settings.toml").write_text("# theirs")
    assert [away.restore(backup) for _ in range(2)] == [{Outcome.ADDED: 1}, {Outcome.ALREADY_THERE: 1}]
    (ours,) = library.matches()
    assert away.replay(ours.id) == library.replay(ours.id)
    assert away.album.photos(ours.id) == library.album.photos(ours.id) != {}
    assert away.album.with_cards(ours.id) == away.album.numbers(ours.id) == {1}
    assert len(away.matches()) == 2
    assert [path.read_text()[:7] for path in sorted(away.folder.glob("settings.*"))] == ["[panel]", "# their"]


def test_the_files_of_every_game_are_backed_up_and_no_others(data, library, tmp_path):
    kept = {"amai.toml", *(f"{BOARD_FOLDER}/{name}" for name in learnt.FILES)}
    (data / BOARD_FOLDER).mkdir(parents=True)
    for name in (*kept, "pin.json"):
        (data / name).write_text(name)
    with (backup := tmp_path / "backup.zip").open("wb") as out:
        library.back_up(out, tmp_path)
    library_of(away := tmp_path / "away").restore(backup)
    assert {(away / name).read_text() for name in kept} == kept
    assert not (away / "pin.json").exists()


def test_an_older_backup_takes_no_turn_away(backup, told, library):
    told.turn("Mo", "FWD", "b6")
    assert library.restore(backup) == {Outcome.ALREADY_THERE: 1}
    assert library.matches()[0].turns == 2


def test_a_backup_that_is_cut_off_is_refused(backup, library):
    backup.write_bytes(backup.read_bytes()[:-100])
    with pytest.raises(RecordError, match="not a Neurotable backup, or it is cut off"):
        library.restore(backup)
