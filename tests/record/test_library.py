"""The list of matches, its search, the results, and imports that add to a match."""

import shutil
from zoneinfo import ZoneInfo

import pytest

from engine.commands import EndEarly
from engine.events import MatchEnded, MatchResumed
from engine.i18n.languages import speaking
from record.intake import Outcome
from record.match import Entry, Recorded
from record.store import Store
from tests.record.test_formats import stored
from tests.support import DATA, Tabletop, recorded


def won_by_red(match_id, **setup):
    table = Tabletop(**setup).turn("Bo", "FWD", "d2")
    table.events.append(MatchEnded(table.t, ("red",)))
    return recorded(table, match_id)


def store(data, *matches):
    with Store(data, write=True) as opened:
        opened.save(matches)


def ids(matches):
    return [match.id for match in matches]


def test_results_keep_children_computers_and_unnamed_seats_apart(data, library):
    store(
        data,
        won_by_red("a", names={"red": "Sam", "turquoise": "Mo"}, computers={"red": "easy"}),
        won_by_red("b", names={"turquoise": "MO"}),
        won_by_red("c", names={"red": "Ada", "turquoise": "ada"}),
    )
    assert [tuple(line.values()) for line in library.results()] == [
        ("ada", 1, 1),
        ("Mo (computer)", 1, 1),
        ("Mo (no name)", 1, 1),
        ("MO", 2, 0),
    ]


def test_a_name_left_in_a_computer_s_seat_is_shown_nowhere(data, library):
    table = Tabletop("Mo Bo", names={"turquoise": "Sam"}, computers={"turquoise": "easy"}).turn("Mo", "FWD", "b6")
    store(data, recorded(table.lay("Bo", "FWD").show()))
    assert library.replay("a")["called"] == {"red": "Mo", "turquoise": "Bo (computer)"}
    assert "Sam" not in str((library.matches(), library.replay("a"), library.export("a", "csv")))
    assert library.listed("Sam") == []


def test_the_same_holds_for_a_record_of_release_1(data, library):
    data.mkdir()
    shutil.copy(DATA / "release-1" / "computer-in-a-named-seat.sqlite3", data / "matches.sqlite3")
    assert [(match.names, match.computers) for match in library.matches()] == [({"red": "Ada"}, {"green": "easy"})]
    assert [(line["name"], line["won"]) for line in library.results()] == [("Po (computer)", 1), ("Ada", 0)]


@pytest.fixture
def two_matches(data):
    store(data, won_by_red("ed12345678"), won_by_red("b", names={"red": "Zoë-Edith", "turquoise": "🦊"}))


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("Ed", ["b"]),
        ("zoe 🦊", ["b"]),
        ("dith", []),
        ("Mo", ["ed12345678"]),
        ("Bo, Mo", ["ed12345678"]),
        ("red", ["b", "ed12345678"]),
        ("ed123", ["ed12345678"]),
        ("Coder Mindz 1.1 zo", ["b"]),
        ("1.2", []),
        ("Ja", []),
        ("Jan 3", []),
    ],
)
def test_a_search_finds_words_as_the_list_shows_them(two_matches, library, search, found):
    assert ids(library.listed(search)) == found


@pytest.mark.parametrize(
    ("language", "zone", "search"),
    [
        ("en", "UTC", "Jan 31, 2027, 2:30\u202fPM"),
        ("en", "UTC", "January 31, 2027 at 14:30"),
        ("en", "UTC", "2027-01"),
        ("en", "Pacific/Auckland", "2027-02-01"),
        ("nl", "Europe/Amsterdam", "31 jan. 2027 om 15:30"),
        ("es", "Europe/Madrid", "31 ene 2027, 15:30"),
        ("es", "Pacific/Auckland", "1 de febrero de 2027"),
    ],
)
def test_a_date_is_found_in_the_viewer_s_language_and_zone(two_matches, library, language, zone, search):
    with speaking(language):
        assert len(library.listed(search, zone=ZoneInfo(zone))) == 2
        assert library.listed(f"{search} 30", zone=ZoneInfo(zone)) == []


def test_a_match_with_no_turn_is_listed_only_while_it_is_the_newest_and_open(data, library):
    store(data, recorded(Tabletop(), "a"), won_by_red("b"), recorded(Tabletop(), "c"))
    assert ids(library.listed()) == ["c", "b"]
    store(data, recorded(Tabletop().obey(EndEarly()), "d"))
    assert ids(library.listed()) == ["b"]
    assert ids(library.listed(with_empty=True, after="d", most=2)) == ["c", "b"]


class TestJsonAfterText:
    @pytest.fixture
    def files(self, tmp_path):
        """By format, the exports of a match with a foul after its first turn and after its second."""
        table, exports = Tabletop().turn("Bo", "FWD", "g4").put("Bo", "d2"), []
        for _ in range(2):
            home = stored(tmp_path / "home", recorded(table))
            exports.append({form: home.export("a", form).encode() for form in ("text", "json")})
            table.turn("Mo", "FWD", "b6")
        return exports

    @pytest.mark.parametrize(("text", "json"), [(0, 0), (0, 1), (1, 0), (1, 1)])
    def test_it_adds_its_fouls_whichever_is_further_on(self, files, library, text, json):
        library.take_in(files[text]["text"])
        assert library.take_in(files[json]["json"]) == ("a", Outcome.EXTENDED)
        assert library.take_in(files[json]["json"]) == ("a", Outcome.ALREADY_THERE)
        assert [match.turns for match in library.matches()] == [max(text, json) + 1]
        assert "wrong_circle" in library.export("a", "csv")
        library.take_in(files[1]["json"])
        assert (ids(library.matches()), library.export("a", "json").encode()) == (["a"], files[1]["json"])

    def test_turns_that_were_played_here_since_are_never_overwritten(self, files, library, data):
        library.take_in(files[0]["text"])
        later = Tabletop().turn("Bo", "FWD", "d2").turn("Mo", "LEFT", "a7").events[-1]
        since = [Entry("2027-02-01T10:00:00+00:00", event) for event in (MatchResumed(0), later)]
        store(data, ours := Recorded("a", library.match("a").entries + since))
        beside, outcome = library.take_in(files[0]["json"])
        assert (outcome, "wrong_circle" in library.export(beside, "csv")) == (Outcome.ADDED, True)
        assert library.export("a", "json").count("\n") == len(ours.entries) + 2
