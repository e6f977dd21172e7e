"""Flips one bit of a record at a time, and says what came of it: `python -m tests.record.flips 3000 [release-1]`."""

import logging
import sqlite3
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec

from engine.events import event_from
from firmware.table.recorder import Recorder
from neurotable.games import engines, library_in
from record import background_check
from record.match import Entry, NoSuchMatch, Recorded
from record.rescue import rescue
from record.schema import MIGRATIONS
from record.store import FILE_NAME, Store
from tests.games.on_screen import Screen, switched_on
from tests.support import Tabletop, recorded
from tests.traces.player import TRACES, read_trace

GAMES = engines()
UNCHANGED, WHOLE, CUT = "nothing changed", "rescued whole", "rescued in part"
SILENT, FAULT = "changed in silence", "internal fault"


def traced(path):
    head, lines = read_trace(path)
    events = head["events"] + [event for line in lines for event in line.get("then", {}).get("events", ())]
    return Recorded(path.name.partition(".")[0], [Entry("2027-01-31T14:30:00+00:00", event_from(e)) for e in events])


def write_as_release_1(folder, matches, in_play=None):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.executescript(";".join(["PRAGMA journal_mode = WAL", *MIGRATIONS[0], "PRAGMA user_version = 1"]))
        for match in matches:
            fields = ("id", "game", "level", "players", "started", "turns", "over", "ranking")
            summary = {name: getattr(match.summary, name) for name in fields} | {"names": match.started.setup.names}
            listing = (match.id, _json(summary), match.id, len(match.entries), match.id == in_play)
            db.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?)", listing)
            for n, entry in enumerate(match.entries):
                body = _json({"match": match.id, "n": n, "at": entry.at, "event": entry.event})
                db.execute("INSERT INTO events VALUES (?, ?, ?)", (match.id, n, body))


def _json(value):
    return msgspec.json.encode(value).decode()


def sound_record(folder, *, release_1=False):
    """The bytes of a record with both games at the camera, and amai! in play on the screen."""
    race = Tabletop().turn("Bo", "FWD", "g4").put("Bo", "d2").turn("Mo", "FWD", "b6").turn("Bo", "FWD", "d3")
    with switched_on("amai", folder / "screen") as screen:
        screen.begin().play(3)
    with Store(folder / "screen", write=False) as store:
        matches = [recorded(race, "race"), traced(TRACES[0]), Recorded("screen", store.in_play().entries)]
    matches = [Recorded(m.id, [Entry("2027-01-31T14:30:00+00:00", event) for event in m.events]) for m in matches]
    if release_1:
        write_as_release_1(folder / "sound", matches, in_play="screen")
    else:
        with Store(folder / "sound", write=True) as store:
            store.save(matches, at_the_table=True)
    return (folder / "sound" / FILE_NAME).read_bytes()


class Reading:
    """All that a user gets from a record. Each result is kept with whether damage was told."""

    def __init__(self, folder, content, ids=None, *, resume_first=False):
        folder.mkdir()
        (folder / FILE_NAME).write_bytes(content)
        self._folder, self.told, self.results = folder, False, {}
        self._library = library_in(folder, self._mend)
        if resume_first:
            self._resume()
        self.ids = ids or [summary.id for summary in self._library.matches()]
        self._note("list", self._library.matches)
        self._note("search", lambda: self._library.listed("race 1.1"))
        for match_id in self.ids:
            self._read(match_id, resumed=resume_first and match_id == "screen")
        if not resume_first:
            self._resume()

    def _mend(self, _damage):
        rescue(self._folder, GAMES)
        self.told = True

    def _note(self, name, read):
        try:
            result = read()
        except NoSuchMatch:
            result = None
        self.results[name] = (result, self.told)

    def _read(self, match_id, *, resumed):
        if not resumed:  # resuming has added an event, with today's date
            self._note(("json", match_id), lambda: self._library.export(match_id, "json"))
        self._note(("text", match_id), lambda: self._library.export(match_id, "text"))
        self._note(("csv", match_id), lambda: self._library.export(match_id, "csv"))
        self._note(("show", match_id), lambda: [step["says"] for step in self._library.replay(match_id)["steps"]])

    def _resume(self):
        with closing(Recorder(self._folder, games=GAMES)) as recorder:
            recorder.check_in_background()
            recorder._checker.thread.join()
            recorder.flush()
            screen = Screen("amai", recorder)
            assert recorder.failure is None, recorder.failure
            self.told |= bool(recorder.rescued)
            self._note("resume", lambda: screen.state["match"] and screen.standing)


def outcomes(folder, content, bits):
    """For each bit, what came of flipping it. Every other time, the table starts before anything is read."""
    sound = [Reading(folder / f"sound-{first}", content, resume_first=first) for first in (False, True)]
    for number, bit in enumerate(bits):
        flipped, expected = bytearray(content), sound[number % 2]
        flipped[bit // 8] ^= 1 << bit % 8
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            try:
                got = Reading(Path(scratch, "data"), flipped, expected.ids, resume_first=bool(number % 2))
            except Exception:
                yield bit, FAULT, traceback.format_exc()
                continue
        changed = {name: told for name, (result, told) in got.results.items() if result != expected.results[name][0]}
        if not changed:
            yield bit, WHOLE if got.told else UNCHANGED, ""
        else:
            yield bit, CUT if all(changed.values()) else SILENT, str(changed)


def chosen_bits(content, count, seed):
    """Half of them anywhere but in empty space, and half in the bytes that hold the file together."""
    rng = Random(seed)
    used = [place for place in range(len(content)) if any(content[max(0, place - 4) : place + 4])]
    binding = [place for place in used if not 32 <= content[place] < 127]
    return [8 * rng.choice(places) + rng.randrange(8) for places in rng.choices([used, binding], k=count)]


if __name__ == "__main__":
    logging.disable()
    background_check.REST = 0
    with tempfile.TemporaryDirectory() as name:
        whole = sound_record(Path(name), release_1="release-1" in sys.argv)
        counts = Counter()
        for bit, outcome, detail in outcomes(Path(name), whole, chosen_bits(whole, int(sys.argv[1]), seed=2)):
            counts[outcome] += 1
            if outcome not in (UNCHANGED, WHOLE):
                print(outcome, bit, whole[max(0, bit // 8 - 20) : bit // 8 + 1], detail, flush=True)
        print(len(whole), "bytes:", dict(counts))
