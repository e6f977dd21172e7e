import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from record.database import connect


@pytest.mark.parametrize("name", [r"\\school\pupils\4b\matches.sqlite3", r"\\?\UNC\nas\a\m", r"C:\Zoë #1 100%\m"])
def test_sqlite_is_given_a_windows_path_as_it_is(tmp_path, monkeypatch, name):
    """Here, such a path is only an odd name for a file in the working directory."""
    monkeypatch.chdir(tmp_path)
    connect(SimpleNamespace(absolute=lambda: PureWindowsPath(name))).close()
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_no_sign_in_a_path_changes_how_it_is_opened(tmp_path):
    path = tmp_path / "what?mode=rwc&a#%41"
    connect(path).close()
    assert list(tmp_path.iterdir()) == [path]
    with closing(connect(path, "mode=ro")) as db, pytest.raises(sqlite3.OperationalError, match="readonly"):
        db.execute("CREATE TABLE t (a)")
