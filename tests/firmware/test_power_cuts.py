import multiprocessing
import sqlite3
from contextlib import closing, suppress
from json import dumps as as_json
from random import Random

import pytest

from engine.verdicts import verdict_line
from record.store import FILE_NAME
from tests.firmware import victim
from tests.support import library_of

pytestmark = pytest.mark.slow


def facts(turns):
    return [{key: value for key, value in turn.items() if key != "t"} for turn in turns]


def test_a_table_that_is_killed_at_50_moments_loses_nothing(tmp_path):
    context, rng = multiprocessing.get_context("forkserver"), Random(1)
    context.set_forkserver_preload([victim.__name__])
    unbroken = victim.play(tmp_path / "unbroken")
    assert unbroken["match"]["over"]
    turns_at_death = set()
    for n in range(50):
        data, (ours, theirs) = tmp_path / str(n), context.Pipe(duplex=False)
        table = context.Process(target=victim.play, args=(data, theirs))
        table.start()
        theirs.close()
        heard, moment = [], rng.randrange(len(victim.acts()) - 6)
        while moment not in heard:
            heard.append(ours.recv())
        ours.poll(rng.uniform(0, 0.008))  # somewhere within the act, or just as a verdict is shown
        table.kill()
        table.join()
        with ours, suppress(EOFError):
            while True:
                heard.append(ours.recv())
        assert table.exitcode == -9

        library, shown = library_of(data), [line for line in heard if isinstance(line, dict)]
        events = [event for match in library.matches() for event in library.match(match.id).events]
        kept = [
            line
            for event in events
            if (line := verdict_line(event, events[0], library.engine("mindz"), library.voice("mindz")))
        ]
        assert as_json(kept[: len(shown)]) == as_json(shown)
        with closing(sqlite3.connect(f"file:{data / FILE_NAME}?mode=ro", uri=True)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

        resumed = victim.play(data, found=max(line for line in heard if isinstance(line, int)))
        assert as_json(facts(resumed["turns"])) == as_json(facts(unbroken["turns"]))
        assert [match.over for match in library.matches()] == [True]
        turns_at_death.add(len(shown))
    assert len(turns_at_death) > 8
