"""What every game must do. It names no game: one that is in the list of games is tested.

Its `demo_players` play its `first_level` on the screen, at random. That match must outlast twice the `OPENING`.
"""

import csv
import io
import json
from random import Random

import pytest

from engine.commands import (
    Act,
    AskHint,
    ComputersTurn,
    EndEarly,
    EnterTurn,
    GoOn,
    Leave,
    LetStand,
    Pause,
    Resume,
    TakeBack,
)
from engine.errors import NeurotableError
from engine.events import MatchEnded, MatchPaused, MatchResumed, MatchStarted, PlayerLeft, TurnPlayed, TurnTakenBack
from engine.i18n.languages import LANGUAGES, speaking
from engine.sighting import Unsure
from engine.verdicts import sentence, turns_that_count
from neurotable.games import GAMES
from record.intake import Outcome
from tests.games.on_screen import MOST_STEPS, SEED, actions, game_of, setup_of, switched_on
from tests.support import library_of
from web.offline import STATIC

OPENING = 4  # the turns that are played before most tests begin


@pytest.fixture(scope="module", params=list(GAMES))
def name(request):
    return request.param


@pytest.fixture
def screen(name, data):
    with switched_on(name, data) as screen:
        yield screen.begin().play(OPENING)


@pytest.fixture(scope="module")
def whole(name, tmp_path_factory):
    """The library and the id of a match with a turn taken back, a leaver and a pause, played to its end."""
    folder = tmp_path_factory.mktemp("whole")
    with speaking("en"), switched_on(name, folder) as screen:
        match_id = screen.begin().play(OPENING).obey(TakeBack()).play(2).match_id
        screen.obey(Leave(last_player(name))).obey(Pause()).obey(Resume(match_id)).play()
    return library_of(folder), match_id


def last_player(name):
    return GAMES[name].demo_players[-1]


def turns_of(match):
    return [(turn.turn, turn.player) for turn in turns_that_count(match.events)]


def lines_of(library, match_id):
    """The match in its game's notation."""
    match = library.match(match_id)
    return library.engine(match.started.game).archive.write(match.events)


class TestPlaying:
    def test_each_turn_is_recorded_as_it_is_played(self, name, screen, library):
        match = library.match(screen.match_id)
        assert (match.started.game, set(match.summary.players)) == (name, set(GAMES[name].demo_players))
        assert turns_of(match) == [(turn["turn"], turn["player"]) for turn in screen.state["turns"]]
        assert [number for number, _ in turns_of(match)] == list(range(1, OPENING + 1))
        assert (screen.state["turn"], match.summary.over) == (OPENING + 1, False)

    def test_a_match_is_played_to_its_end(self, name, whole):
        library, match_id = whole
        match = library.match(match_id)
        assert (type(match.events[-1]), match.events[-1].early) == (MatchEnded, False)
        assert set(match.summary.ranking) <= set(match.summary.players) - {last_player(name)}
        status = game_of(name).engine.referee(match.started, match.events[1:]).status
        assert (status.turn, status.offers) == (None, {TakeBack})

    @pytest.mark.parametrize(
        ("played", "command"), [(1, TakeBack()), (3, TakeBack(OPENING + 1))], ids=["last", "named"]
    )
    def test_a_turn_is_taken_back(self, screen, library, played, command):
        before = screen.standing
        assert screen.play(played).obey(command).standing == before
        assert library.match(screen.match_id).summary.turns == OPENING
        assert screen.play(1).state["turn"] == OPENING + 2

    def test_the_last_turn_of_a_match_is_taken_back(self, name, whole, data, library):
        match = whole[0].match(whole[1])
        library.take_in(whole[0].export(match.id, "json").encode())
        with switched_on(name, data) as screen:
            screen.obey(Resume(match.id)).obey(TakeBack())
            assert (screen.over, screen.state["turn"]) == (False, match.summary.turns)
        assert not library.match(match.id).summary.over

    def test_the_others_play_on_when_the_mover_leaves(self, screen, library):
        leaver = screen.state["player"]
        turns = screen.obey(Leave(leaver)).play(OPENING).state["turns"]
        assert len(turns) == 2 * OPENING
        assert leaver not in [turn["player"] for turn in turns[OPENING:]]
        events = library.match(screen.match_id).events
        assert [event.player for event in events if isinstance(event, PlayerLeft)] == [leaver]

    def test_a_match_is_ended_early_and_that_is_taken_back(self, screen, library):
        before = screen.standing
        assert screen.obey(EndEarly()).over
        match = library.match(screen.match_id)
        assert (match.summary.over, match.summary.turns, match.events[-1].early) == (True, OPENING, True)
        screen.obey(TakeBack()).wait()
        # Not all that the players see: hidden cards are dealt anew, as the ended match's export showed them.
        for field in ("turn", "player", "turns"):
            assert screen.standing[field] == before[field]
        assert screen.actions


class TestResuming:
    def test_after_a_pause(self, screen):
        before, match_id = screen.standing, screen.match_id
        assert screen.obey(Pause()).state["match"] is None
        assert screen.obey(Resume(match_id)).standing == before
        assert screen.play(1).state["turn"] == OPENING + 2

    def test_after_a_restart_with_its_corrections(self, name, data):
        with switched_on(name, data) as screen:
            screen.begin().play(OPENING).obey(TakeBack()).obey(Leave(last_player(name))).play(2)
            before = screen.standing
        with switched_on(name, data) as screen:
            assert screen.standing == before
            assert screen.play(1).state["turn"] == before["turn"] + 1


class TestDeleting:
    def test_a_deleted_match_leaves_the_table(self, screen, library):
        library.delete(screen.obey(EndEarly()).match_id)
        screen.wait()
        assert (screen.state["match"], screen.state["offers"]) == (None, [])

    @pytest.mark.parametrize("command", [lambda _: TakeBack(), Resume], ids=["take back", "resume"])
    def test_no_command_brings_it_back(self, screen, library, command):
        library.delete(match_id := screen.obey(EndEarly()).match_id)
        answer = screen.table.handle.send(command(match_id))
        screen.table.stand_by()
        assert isinstance(answer.exception(0), NeurotableError)
        assert library.matches() == []


class TestRefusing:
    def check_refused(self, screen, library, command):
        before = (screen.standing, library.match(screen.match_id))
        with pytest.raises(NeurotableError, match=r"\w"):
            screen.ask(command)
        assert (screen.standing, library.match(screen.match_id)) == before

    @pytest.mark.parametrize(
        "command",
        [
            LetStand(),
            GoOn(),
            ComputersTurn(),
            EnterTurn({"nonsense": 1}),
            Act({"nonsense": 1}),
            TakeBack(0),
            TakeBack(OPENING + 2),
            Leave("stranger"),
        ],
        ids=repr,
    )
    def test_a_command_that_does_not_apply(self, screen, library, command):
        self.check_refused(screen, library, command)

    def test_taking_back_before_the_first_turn(self, name, data, library):
        with switched_on(name, data) as screen:
            self.check_refused(screen.begin(), library, TakeBack())

    def test_leaving_twice(self, name, screen, library):
        self.check_refused(screen.obey(Leave(last_player(name))), library, Leave(last_player(name)))

    def test_playing_on_after_the_end(self, name, screen, library):
        action = screen.actions[0]
        screen.obey(EndEarly())
        for command in (Act(action), AskHint(), Leave(last_player(name)), EndEarly()):
            self.check_refused(screen, library, command)


class TestExports:
    def test_json_brings_every_event_back(self, whole, library):
        source, match_id = whole
        assert library.take_in(source.export(match_id, "json").encode()) == (match_id, Outcome.ADDED)
        assert library.match(match_id) == source.match(match_id)

    def test_text_brings_the_turns_back(self, whole, library):
        source, match_id = whole
        text = source.export(match_id, "text")
        assert library.take_in(text.encode()) == (match_id, Outcome.ADDED)
        assert turns_of(library.match(match_id)) == turns_of(source.match(match_id))
        assert library.match(match_id).summary == source.match(match_id).summary
        assert library.export(match_id, "text") == text

    @pytest.mark.parametrize("form", ["json", "text"])
    def test_a_match_is_not_imported_twice(self, whole, form):
        source, match_id = whole
        assert source.take_in(source.export(match_id, form).encode()) == (match_id, Outcome.ALREADY_THERE)

    @pytest.mark.parametrize("form", ["json", "text"])
    def test_an_open_match_goes_on_at_another_table(self, name, screen, library, tmp_path, form):
        match_id, folder = screen.match_id, tmp_path / "other"
        library_of(folder).take_in(library.export(match_id, form).encode())
        assert lines_of(library_of(folder), match_id) == lines_of(library, match_id)
        with switched_on(name, folder) as other:
            assert other.obey(Resume(match_id)).state["player"] == screen.state["player"]
            assert other.play(1).state["turn"] == OPENING + 2

    def test_the_spreadsheet_has_a_row_for_each_turn(self, name, whole):
        source, match_id = whole
        rows = list(csv.DictReader(io.StringIO(source.export(match_id, "csv").removeprefix("\ufeff"))))
        assert [(int(row["turn"]), row["player"]) for row in rows] == turns_of(source.match(match_id))
        assert set(source.engine(name).archive.columns) <= set(rows[0])
        assert all(row["told"] for row in rows)
        assert "Zoë" in {row["name"] for row in rows}


class TestPanel:
    @pytest.mark.parametrize("file", ["games/{}.js", "games/{}.css", "guide/turn-{}.js"])
    def test_the_files_that_the_pages_load_are_there(self, name, file):
        assert (STATIC / file.format(name)).is_file()

    def test_the_choices_have_what_a_new_match_needs(self, name):
        game, plugin = game_of(name), GAMES[name]
        choices = game.engine.choices(game.voice)
        assert choices.keys() >= {"players", "levels", "lessons", "computers", "house_rules"}
        assert choices["players"].keys() >= set(plugin.demo_players)
        assert plugin.first_level in choices["levels"]
        assert all(choices["lessons"][level].keys() == {"new", "idea"} for level in choices["levels"])

    def test_the_match_has_its_players(self, name, screen):
        players = screen.state["match"]["players"]
        assert {player["colour"] for player in players} == set(GAMES[name].demo_players)
        assert all(player.keys() >= {"name", "place", "out"} for player in players)


def first(events, kind):
    return next(event for event in events if event["event"] == kind)


def wrong_turn_number(events):
    first(events, "turn_played")["turn"] = 3


def turn_after_the_end(events):
    last = first(reversed(events), "turn_played")
    events.append(last | {"turn": last["turn"] + 1})


def stranger_leaves(events):
    first(events, "player_left")["player"] = "stranger"


def unplayed_turn_taken_back(events):
    first(events, "turn_taken_back")["turn"] = 99


def second_start(events):
    events.insert(1, events[0])


def wrong_winner(events):
    events[-1]["ranking"] = [first(events, "player_left")["player"]]


def unknown_source(events):
    first(events, "turn_played")["source"] = "hearsay"


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (wrong_turn_number, "turn 1 comes next, not turn 3"),
        (turn_after_the_end, "the match is already over"),
        (stranger_leaves, "'stranger' cannot leave now"),
        (unplayed_turn_taken_back, "there is no turn 99 to take back"),
        (second_start, "the match has already started"),
        (wrong_winner, "the match does not end like that"),
        (unknown_source, "'hearsay' - at `source`"),
    ],
)
def test_a_forged_import_is_refused_with_its_cause(whole, library, forge, cause):
    source, match_id = whole
    file = json.loads(source.export(match_id, "json"))
    forge(file["events"])
    with pytest.raises(NeurotableError, match=rf"^event \d+.*{cause}"):
        library.take_in(json.dumps(file).encode())
    assert library.matches() == []


def check_said_in_every_language(voice, messages):
    said = set()
    for language in LANGUAGES:
        with speaking(language):
            sentences = tuple(voice.say(message) for message in messages)
        assert all(sentences)
        said.add(sentences)
    assert len(said) == len(LANGUAGES)


class TestLanguages:
    def test_every_status_can_be_said(self, name):
        engine, voice, rng = game_of(name).engine, game_of(name).voice, Random(SEED)
        referee, messages = engine.referee(engine.start(setup_of(name), 0)), [engine.invitation()]
        for t in range(MOST_STEPS):
            referee.see(Unsure(engine.invitation()), t)
            if AskHint in referee.status.offers:
                referee.obey(AskHint(), t)
            status = referee.status
            messages += filter(None, [status.says, status.hint])
            if status.turn is None:
                break
            if Act in status.offers:
                choices = actions(referee.view(voice), lambda question: referee.options(question, voice))
                referee.obey(Act(rng.choice(choices)), t)
        assert referee.status.turn is None
        check_said_in_every_language(voice, messages)

    def test_every_event_can_be_said(self, name, whole):
        match, game = whole[0].match(whole[1]), game_of(name)
        told = [(event, sentence(event, match.started, game.engine)) for event in match.events]
        kinds = {MatchStarted, TurnPlayed, TurnTakenBack, PlayerLeft, MatchPaused, MatchResumed, MatchEnded}
        assert {type(event) for event, says in told if says} == kinds
        messages = [says for _, says in told if says]
        messages += [notice for event in match.events if isinstance(event, TurnPlayed) for notice in event.notices]
        check_said_in_every_language(game.voice, messages)

    @pytest.mark.parametrize("language", LANGUAGES)
    def test_the_replay_tells_every_turn(self, whole, language):
        source, match_id = whole
        with speaking(language):
            verdicts = [step["verdict"] for step in source.replay(match_id)["steps"] if not step["undone"]]
        assert [(v["turn"], v["player"]) for v in verdicts if v and v["told"]] == turns_of(source.match(match_id))
