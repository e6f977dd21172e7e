"""Whatever happens to a match, the panel, the replay, the CSV and the results tell the same story.

For more seeds than the suite has time for: NEUROTABLE_SEEDS=200 pytest tests/games/test_one_story.py
"""

import csv
import io
import os
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import msgspec
import pytest

from engine.commands import (
    Act,
    EndEarly,
    EnterTurn,
    GoOn,
    Leave,
    LetStand,
    Pause,
    Resume,
    StartMatch,
    TakeBack,
    UseCamera,
    UseScreen,
)
from engine.errors import RulesError
from engine.events import FoulCalled, Setup, TurnTakenBack
from engine.i18n.messages import message
from firmware.table.recorder import Recorder
from firmware.table.requests import Options
from neurotable.games import GAMES
from record.intake import Outcome
from record.match import NoSuchMatch
from tests.games.at_the_camera import PLAYERS
from tests.games.on_screen import actions, game_of
from tests.support import ToldSight, library_of, table_of

SEEDS = int(os.environ.get("NEUROTABLE_SEEDS", "2"))
STEPS = 20  # of a match: a turn each, or something that a grown-up does
NAMES = ["Mo", "Red", "Zoë", "Sam"]  # the first two are also what the games call a colour


class Club(ToldSight):
    """A table whose players foul, and whose grown-up corrects, restarts, exports and imports at random."""

    def __init__(self, name, seed, folder, *, screen):
        self.name, self.screen, self.rng = name, screen, Random(seed)
        self.players = PLAYERS[name](self.rng)
        self.memory, self._pictures, self.seen = {}, {}, None
        self.library, self.other_table = library_of(folder / "ours"), library_of(folder / "theirs")
        self.fouls = []  # that the table has called in this match, and that nobody has taken back
        self.played, self.won = Counter(), Counter()  # in the matches before this one
        self.recorder = None
        self.switch_on()

    def switch_on(self):
        self.close()
        self.recorder = Recorder(self.library.folder, must_save=True)
        self.table = table_of(replace(game_of(self.name), sight=self), self.recorder, unattended=True)
        self.listen(self.hear).table.carry_on()

    def close(self):
        if self.recorder:
            self.recorder.close()

    def hear(self, update):
        for event in (committed.event for committed in update.events):
            if isinstance(event, FoulCalled):
                self.fouls.append((event.turn, event.player, event.foul))
            elif isinstance(event, TurnTakenBack):
                self.fouls = [foul for foul in self.fouls if foul[0] < event.turn]

    def tick(self):
        if self.seen is None:
            self.table.go_blind(message("table.starting"), 1.0)
        else:
            super().tick()

    def ask(self, request):
        """No time passes, so the camera cannot get a verdict in between a look at the panel and a tap."""
        done = self.table.handle.send(request)
        self.table.stand_by()
        return done.result(0)

    @property
    def state(self):
        return as_sent(super().state)

    @property
    def match(self):
        """As the record has it, which is after the first turn's pieces are set up."""
        if not self.state["match"]["opened"]:
            return self.engine.referee(self.engine.start(self.setup, 0)).match
        recorded = self.library.match(self.match_id)
        return self.engine.referee(recorded.started, recorded.events[1:]).match

    @property
    def engine(self):
        return game_of(self.name).engine

    # What people do

    def begin(self):
        rng, game = self.rng, game_of(self.name)
        choices = game.engine.choices(game.voice)
        players = rng.sample(list(choices["players"]), rng.randint(2, 3))
        names = {
            player: name for player, name in zip(players, rng.sample(NAMES, 3), strict=False) if rng.random() < 0.7
        }
        with_computer = rng.random() < 0.4 and (self.screen or self.players.has_computers)
        self.setup = Setup(
            rng.choice(list(choices["levels"] if self.screen else self.players.levels)),
            tuple(players),
            computers={players[-1]: "easy"} if with_computer else {},
            seed=rng.randrange(10**6),
            names=names,
            screen=self.screen,
        )
        self.seen = None
        self.ask(StartMatch(self.setup))
        self.match_id, self.fouls = self.state["match"]["id"], []
        self.play()

    def step(self):
        deeds = {self.play: 12, self.correct: 3, self.restart: 1, self.pause: 1, self.share: 2, self.import_anew: 1}
        self.rng.choices(list(deeds), deeds.values())[0]()

    def play(self):
        if self.state["match"]["over"]:
            return
        if self.screen:
            self.play_on_the_screen()
        elif not self.state["match"]["watching"]:
            self.enter_a_turn()
        else:
            self.play_at_the_camera()

    def play_on_the_screen(self):
        turn = self.state["turn"]
        for _ in range(self.rng.choice([2, 30, 30])):
            state = self.state
            if state["turn"] != turn:
                return
            choices = "act" in state["offers"] and actions(state["match"], lambda asked: self.ask(Options(asked)))
            if choices:
                self.ask(Act(self.rng.choice(choices)))
            else:
                self.show()

    def play_at_the_camera(self):
        for sighting in self.players.turn(self.match):
            self.seen = sighting
            self.show()
            if self.rng.random() < (0.15 if self.state["foul"] else 0.01):
                self.rng.choice([self.correct, self.correct, self.restart])()
                return

    def enter_a_turn(self):
        if "enter-turn" in self.state["offers"] and self.match.is_set_up:
            self.ask(EnterTurn(self.players.entered_turn(self.match, lambda asked: self.ask(Options(asked)))))
        else:
            self.ask(UseCamera())

    def correct(self):
        state = self.state
        commands = {
            "take-back": [TakeBack(), TakeBack(), TakeBack(self.rng.randint(1, len(state["turns"]) or 1))],
            "let-stand": [LetStand()] * 4,
            "go-on": [GoOn()] * 2,
            "leave": [Leave(self.rng.choice(self.setup.players))],
            "end": [EndEarly()],
            "use-screen": [UseScreen()],
            "use-camera": [UseCamera()] * 3,
        }
        offered = [command for offer in state["offers"] for command in commands.get(offer, [])]
        if "enter-turn" in state["offers"] and not self.screen and self.rng.random() < 0.2:
            self.enter_a_turn()
            return
        with suppress(RulesError):  # such as for a player who has left already
            self.ask(self.rng.choice(offered))

    def restart(self):
        self.come_back(self.switch_on)

    def pause(self):
        if "pause" in self.state["offers"]:
            self.come_back(lambda: self.ask(Pause()))

    def come_back(self, interrupt):
        before = self.state
        if not before["match"]["opened"]:
            return
        interrupt()
        if self.state["match"] is None:
            self.ask(Resume(self.match_id))
        after = self.state
        assert after["turns"][: len(before["turns"])] == before["turns"]
        assert after["match"]["watching"] == before["match"]["watching"]

    def share(self):
        """An export comes back, and goes to a table that may have earlier ones."""
        if not self.state["match"]["opened"]:
            return
        files = {form: self.library.export(self.match_id, form).encode() for form in ("text", "json")}
        for file in files.values():
            assert self.library.take_in(file) == (self.match_id, Outcome.ALREADY_THERE)
        if self.match_id not in [match.id for match in self.other_table.matches()] and self.rng.random() < 0.7:
            assert self.other_table.take_in(files["text"]) == (self.match_id, Outcome.ADDED)
        else:
            assert self.other_table.take_in(files["json"])[0] == self.match_id
            self.check_match(self.other_table)

    def import_anew(self):
        """The match is deleted, and goes on from its exports."""
        before = self.state
        if not before["match"]["opened"]:
            return
        if "pause" in before["offers"]:
            self.ask(Pause())
        forms = self.rng.choice([["json"], ["text"], ["text", "json"]])
        files = [self.library.export(self.match_id, form).encode() for form in forms]
        self.library.delete(self.match_id)
        self.table.go_blind(message("table.starting"), 0)
        assert self.state["match"] is None
        assert {self.library.take_in(file)[0] for file in files} == {self.match_id}
        self.ask(Resume(self.match_id))
        assert [turn["player"] for turn in self.state["turns"]] == [turn["player"] for turn in before["turns"]]
        if forms == ["text"]:  # it has no fouls, and is no longer the match that the other table has
            self.fouls = []
            with suppress(NoSuchMatch):
                self.other_table.delete(self.match_id)

    def finish(self):
        for _ in range(self.rng.choice([0, STEPS])):
            self.play()
        if not self.state["match"]["over"] and self.rng.random() < 0.7:
            self.ask(EndEarly())
        self.check()
        self.played, self.won = self.tally()

    # What must hold

    def check(self):
        if self.state["match"]["opened"]:
            self.check_match(self.library)
        results = self.library.results()
        counted = [Counter({line["name"]: line[column] for line in results}) for column in ("played", "won")]
        assert tuple(counted) == self.tally()

    def check_match(self, library):
        state, replay = self.state, as_sent(library.replay(self.match_id))
        verdicts = [step["verdict"] for step in replay["steps"] if step["verdict"] and not step["undone"]]
        assert [verdict for verdict in verdicts if verdict["legal"]] == state["turns"]
        assert [(v["turn"], v["player"], v["foul"]) for v in verdicts if not v["legal"]] == self.fouls
        assert (replay["turns"], replay["over"]) == (len(state["turns"]), state["match"]["over"])
        assert replay["names"] == state["match"]["setup"]["names"]
        assert standings(replay["steps"][-1]["match"]) == standings(state["match"])
        self.check_sheet(library.export(self.match_id, "csv"), replay["called"])

    def check_sheet(self, text, called):
        rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
        columns = ("turn", "player", "source", "told")
        turns = [[row[column] for column in columns] for row in rows if row["source"] != "unfinished"]
        assert turns == [[str(turn[column]) for column in columns] for turn in self.state["turns"]]
        fouls = [
            (int(turn), row["player"], foul)
            for row in rows
            for turn, foul in zip(row["foul_turns"].split(), row["fouls"].split(), strict=True)
        ]
        assert sorted(fouls) == sorted(self.fouls)
        assert all(row["name"] == called.get(row["player"], row["name"]) for row in rows)

    def tally(self):
        """The results as somebody would keep them who watches the panel."""
        played, won, state = self.played.copy(), self.won.copy(), self.state
        if state["match"]["over"] and state["turns"]:
            played.update(map(self.called_in_results, self.setup.players))
            won.update(self.called_in_results(one["colour"]) for one in state["match"]["players"] if one["place"] == 1)
        return played, won

    def called_in_results(self, player):
        piece = game_of(self.name).voice.say(self.engine.player_name(player))
        if player in self.setup.computers:
            return f"{piece} (computer)"
        return self.setup.names.get(player, f"{piece} (no name)")


def as_sent(value):
    """As the panel gets it, where a tuple is a list."""
    return msgspec.json.decode(msgspec.json.encode(value))


def standings(view):
    return [(player["colour"], player["place"], player["out"]) for player in view["players"]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("where", ["camera", "screen"])
@pytest.mark.parametrize("name", [name for name in GAMES if name in PLAYERS])
def test_the_panel_the_replay_the_sheet_and_the_results_agree(name, where, seed, tmp_path):
    with closing(Club(name, seed, tmp_path, screen=where == "screen")) as club:
        for _ in range(2):
            club.begin()
            for _ in range(STEPS):
                club.step()
                if club.rng.random() < 0.3:  # what has gone wrong stays wrong, and a check takes longer than a turn
                    club.check()
            club.finish()
