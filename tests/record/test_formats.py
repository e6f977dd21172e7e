import codecs
import csv
import io
import json
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import NeurotableError
from engine.mindz.match.history import Match
from neurotable.games import engines
from record.formats.whole import read_json
from record.intake import Outcome, read_match
from record.store import Store
from tests.matches import LEVELS, NAMES, untidy_match
from tests.support import DATA, Tabletop, library_of, recorded
from web.offline import replay_page

TYPED = """\
[Level "2.2"]
[Players "turquoise red"]
[Name red "Zoë"]

turquoise tokens d2 h1
red tokens b5 c7
1. turquoise (2) FWD LEFT > c2 takes d2
2. red (1) FUNC function FWD FWD RIGHT > c5
3. turquoise FWD > c3
"""


def stored(folder, match):
    with Store(folder, write=True) as store:
        store.save([match])
    return library_of(folder)


def outcome_of(match):
    """All that decides how the match went, and how it would go on."""
    rebuilt = Match(match.started)
    for event in match.events:
        rebuilt.apply(event)
    plays = [(turn.source, turn.play, turn.after) for turn in rebuilt.turns]
    turns = [(source, p.cards, p.ending, p.die, p.computer, p.lost_at, after) for source, p, after in plays]
    return match.summary, match.started.setup, rebuilt.position, +rebuilt.rounds, turns


@pytest.mark.slow
@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(
    st.integers(0, 10**6),
    st.sampled_from(LEVELS),
    st.lists(st.sampled_from(NAMES) | st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=12), max_size=4),
)
def test_export_then_import_gives_the_same_match(seed, level, names):
    with tempfile.TemporaryDirectory() as folder:
        home = stored(Path(folder, "home"), recorded(untidy_match(seed, level, names)))
        for form in ("json", "text"):
            exported, away = home.export("a", form), library_of(Path(folder, form))
            assert away.take_in(exported.encode()) == ("a", Outcome.ADDED)
            assert outcome_of(away.match("a")) == outcome_of(home.match("a"))
            assert away.export("a", form) == exported
            assert away.replay("a")["steps"]
            for library in (home, away):
                assert library.take_in(exported.encode()) == ("a", Outcome.ALREADY_THERE)
        assert library_of(Path(folder, "json")).match("a") == home.match("a")


SAVED = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "upper case": lambda text: text.upper().replace("ZOË", "Zoë").encode(),
    "lower case": lambda text: text.lower().replace("zoë", "Zoë").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n\t\n")).encode(),
    "stray spaces": lambda text: (" " + text.replace(" ", " \t\xa0").replace("\n", "  \n ")).encode(),
    "few spaces": lambda text: text.replace(" > ", ">").replace(". ", ".").replace(" (", "(").strip().encode(),
    "curled quotes": lambda text: text.replace(' "', " “").replace('"]', "”]").encode(),
    "comments and commas": lambda text: ("# ours\n" + text.replace("FWD LEFT", "FWD, LEFT") + "# the end").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_text_as_people_save_it_imports_like_a_clean_one(way, library):
    match_id, _ = library.take_in(SAVED[way](TYPED))
    assert library.take_in(TYPED.encode()) == (match_id, Outcome.ALREADY_THERE)
    assert library.export(match_id, "text").endswith(TYPED.partition("\n\n")[2].partition("1.")[2])
    assert library.matches()[0].names == {"red": "Zoë"}


@pytest.mark.parametrize("way", ["BOM", "CRLF", "UTF-16"])
def test_so_does_json(way, library):
    text = (DATA / "match-1.json").read_text("utf-8")
    assert read_json(library.export(library.take_in(SAVED[way](text))[0], "json")) == read_json(text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("> c3", "> c4", "line 9: these cards cannot take turquoise to c4: they can end on c3"),
        ("3. turquoise", "3. red", "line 9: it is turquoise's turn"),
        ("3. turq", "4. turq", "line 9: turn 3 comes next"),
        ("FWD > c3", "FWD c3", "line 9: cannot read"),
        ("FWD > c3", "FLY > c3", "line 9: unknown card 'FLY'"),
        ("(2) FWD LEFT", "(1) FWD LEFT", "line 7: 2 cards are too many"),
        ("(2) FWD LEFT", "(3) FWD LEFT", "line 7: the die asks for 3"),
        ("takes d2", "takes h1", "line 7: turquoise can end on c2, but not"),
        (" function FWD FWD RIGHT > c5", " > a6", "line 8: the first FUNC needs"),
        ("b5 c7", "b5 d1", "line 6: tokens lie"),
        ("red tokens b5 c7\n", "", "line 6: each player's tokens come first"),
        ("[Level", "[Levle", "line 1: unknown tag"),
        ('[Level "2.2"]', '[Format "2"]', "newer Neurotable"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(old, new, cause, library):
    with pytest.raises(NeurotableError, match=cause):
        library.take_in(TYPED.replace(old, new).encode())
    assert library.matches() == []


def test_an_edited_match_is_kept_beside_the_first_and_an_older_export_is_not(data):
    table = Tabletop().turn("Bo", "FWD", "d2")
    library = stored(data, recorded(table))
    older = [library.export("a", form).encode() for form in ("text", "json")]
    later = stored(data / "away", recorded(table.turn("Mo", "FWD", "b6")))
    assert library.take_in(later.export("a", "json").encode()) == ("a", Outcome.EXTENDED)
    assert [library.take_in(file)[1] for file in older] == [Outcome.ALREADY_THERE] * 2
    edited = older[0].replace(b"FWD > d2", b"LEFT > c1")
    assert [library.take_in(edited)[1] for _ in range(2)] == [Outcome.ADDED, Outcome.ALREADY_THERE]
    assert [match.turns for match in library.matches()] == [1, 2]


def test_an_illegal_turn_in_json_is_named(data):
    text = stored(data, recorded(Tabletop().turn("Bo", "FWD", "d2"))).export("a", "json")
    with pytest.raises(NeurotableError, match=r"event 2 \(turn 1\): these cards cannot take turquoise to d3"):
        read_match(text.replace('"d2"', '"d3"').encode(), engines())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" " * (10**7 + 1), "larger than 10 MB"),
        (b"[" * 10**6, "nested more than 32"),
        (b'{"a":' * 10**5, "nested more than 32"),
        (b"x\n" * 10**4, "more than 5,000 lines"),
        (b'{"format": "neurotable-match", "version": 2}', "newer Neurotable"),
        (b"", "empty"),
    ],
    ids=range(6),
)
def test_a_file_past_a_limit_is_refused(content, cause):
    with pytest.raises(NeurotableError, match=cause):
        read_match(content, engines())


@pytest.mark.slow
def test_a_seeded_fuzz_of_the_notation_finds_no_crash(tmp_path):
    rng = Random(5)
    samples = [stored(tmp_path / level, recorded(untidy_match(6, level))).export("a", "text") for level in LEVELS]
    samples += [TYPED, (DATA / "match-1.txt").read_text("utf-8")]
    words = [*" ".join(samples).split(), "", "\n", "\0", "{", "}", "9" * 5000, "é", "٣", "leaves", "z99", "{gap}"]
    accepted = 0
    for _ in range(1500):
        parts = rng.choice(samples).replace("\n", " \n ").split(" ")[: rng.choice([60, 150, 400])]
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(parts))
            parts[at : at + rng.randint(0, 2)] = rng.sample(words, rng.randint(0, 2))
        try:
            match, _ = read_match(" ".join(parts).rpartition("\n")[0].encode(), engines())
        except NeurotableError:
            continue
        engines()["mindz"].archive.check(match.events)
        accepted += 1
    assert 20 < accepted < 1000


def test_json_that_is_accepted_after_any_change_can_be_shown(tmp_path):
    rng, text, accepted = Random(7), (DATA / "match-1.json").read_text("utf-8"), 0
    for n in range(400):
        node = whole = json.loads(text)
        node = rng.choice(whole["events"])
        while isinstance(inner := node[key := rng.choice(list(node) if isinstance(node, dict) else [0])], dict | list):
            if not inner or rng.random() < 0.3:
                break
            node = inner
        node[key] = rng.choice([None, "", "red", "z9", "{x}", -1, 99, 1.5, [], {}, True, ["a1"]])
        library = library_of(tmp_path / str(n))
        try:
            match_id, _ = library.take_in(json.dumps(whole).encode())
        except NeurotableError:
            continue
        accepted += bool(library.replay(match_id) and library.export(match_id, "csv") and library.results() is not None)
    assert 10 < accepted < 300


def test_names_stay_text(data):
    names = dict(zip(("turquoise", "red", "purple"), NAMES, strict=True))
    table = Tabletop("Bo Mo Jo", names=names).turn("Bo", "FWD", "g4").put("Bo", "d2")
    library = stored(data, recorded(table.turn("Mo", "FWD", "b6").turn("Jo", "FWD", "f8")))
    rows = list(csv.DictReader(io.StringIO(library.export("a", "csv").removeprefix("\ufeff"))))
    assert [row["name"] for row in rows] == ["'=1+1", *NAMES[1:]]
    assert [rows[0][key] for key in ("turn", "cards", "bot", "fouls")] == ["1", "FWD", "d2", "wrong_circle"]
    assert "<b>" not in replay_page(library, "a")
    assert read_match(library.export("a", "text").encode(), engines())[0].started.setup.names == names


PROGRAM = """[Level "3.1"]\n[Players "red green"]\n[Computer green "easy"]
red tokens b5 c7\ngreen tokens d2 h1\ngreen builds 1\n1. red FWD FWD > fails"""


@pytest.mark.parametrize(
    ("number", "change"),
    [
        (1, lambda event: event["facts"].update(round={})),
        (2, lambda event: event["facts"].update(adds=None)),
        (3, lambda event: event["play"]["order"].append({"card": "FWD", "bot": "a6"})),
        (3, lambda event: event.update(t=1e300)),
    ],
)
def test_json_that_would_fail_later_is_refused_now(number, change, library):
    match = json.loads(library.export(library.take_in(PROGRAM.encode())[0], "json"))
    change(match["events"][number])
    with pytest.raises(NeurotableError, match=f"event {number + 1}"):
        library.take_in(json.dumps(match).encode())


def test_json_with_an_edited_name_comes_in_beside_the_first(library):
    edited = library.export(library.take_in(TYPED.encode())[0], "json").replace("Zoë", "Sam").encode()
    assert [library.take_in(edited)[1] for _ in range(2)] == [Outcome.ADDED, Outcome.ALREADY_THERE]


def test_a_long_match_is_not_replayed_for_each_of_its_events(library, monkeypatch):
    lines = ['[Id "a"]', '[Level "1.1"]', '[Players "red green"]']
    lines += [f"{n}. {('green > h4', 'red > b6')[n % 2]} {{gap}}" for n in range(1, 101)]
    library.take_in("\n".join(lines).encode())
    applied, apply = [], Match.apply
    monkeypatch.setattr(Match, "apply", lambda match, event: applied.append(apply(match, event)))
    assert library.take_in("\n".join([*lines, "ended early"]).encode())[1] == Outcome.ADDED
    assert len(applied) < 500
    assert library.take_in("\n".join(lines[:50]).encode()) == ("a", Outcome.ALREADY_THERE)
