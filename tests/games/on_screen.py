"""People who play any game on the screen, and know no more of it than the panel's frame does."""

import json
from contextlib import closing, contextmanager
from functools import cache
from random import Random

from engine.commands import Act, StartMatch
from engine.events import Setup
from engine.i18n.messages import message
from firmware.settings import Settings
from firmware.table.recorder import Recorder
from firmware.table.requests import Options
from neurotable.games import GAMES
from neurotable.games.plugin import Material
from tests.support import table_of
from web.panel_json import state_json

SEED = 1
MOST_STEPS = 10_000  # a match that takes more has got stuck


@cache
def game_of(name):
    return GAMES[name].lay_out(Material(), Settings())


def setup_of(name):
    plugin = GAMES[name]
    return Setup(plugin.first_level, plugin.demo_players, seed=SEED, names={plugin.demo_players[0]: "Zoë"}, screen=True)


def actions(view, ask_options):
    """A game shows its choices to all in the view or, if they are private, gives them as options when asked."""
    choices = view["choices"] if "choices" in view else ask_options({})["options"]
    return [choice["action"] for choice in choices]


class Screen:
    """A table with no camera, and people who choose at random."""

    def __init__(self, name, recorder):
        self.name, self.rng = name, Random(SEED)
        self.table = table_of(game_of(name), recorder)
        self.table.carry_on()
        self.wait()

    @property
    def state(self):
        return state_json(self.table.handle.state)

    @property
    def match_id(self):
        return self.state["match"]["id"]

    @property
    def over(self):
        return self.state["match"]["over"]

    @property
    def actions(self):
        if "act" not in self.state["offers"]:
            return []
        return actions(self.state["match"], lambda question: self.ask(Options(question)))

    @property
    def standing(self):
        """All that the players can see of where the match stands."""
        fields = ("turn", "player", "says", "offers", "table", "match", "turns")
        shown = {field: self.state[field] for field in fields} | {"actions": self.actions}
        return json.loads(json.dumps(shown))  # as the panel gets it, where a tuple is a list

    def wait(self, seconds=1.0):
        self.table.go_blind(message("table.starting"), seconds)

    def ask(self, request):
        done = self.table.handle.send(request)
        self.wait(0)
        return done.result(0)

    def obey(self, command):
        self.ask(command)
        self.wait()
        return self

    def begin(self):
        return self.obey(StartMatch(setup_of(self.name)))

    def play(self, turns=None):
        """So many more turns, or to the end."""
        goal = turns and len(self.state["turns"]) + turns
        for _ in range(MOST_STEPS):
            if self.over or len(self.state["turns"]) == goal:
                return self
            if choices := self.actions:
                self.ask(Act(self.rng.choice(choices)))
            else:
                self.wait()
        raise AssertionError(f"the match does not get on: {self.state['says']}")


@contextmanager
def switched_on(name, folder):
    with closing(Recorder(folder, must_save=True)) as recorder:
        yield Screen(name, recorder)
