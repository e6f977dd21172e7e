"""A table with no camera, on which amai! is played on the screen."""

from engine import verdicts
from engine.amai.game import AmaiEngine
from engine.amai.rules.contentfile import shipped
from engine.commands import Act
from engine.events import Setup
from engine.i18n.messages import Voice, message
from firmware.table import state
from firmware.table.game import Game
from firmware.table.requests import Options
from tests.support import ToldSight, table_of


class ScreenTable(ToldSight):
    def __init__(self, recorder):
        rules, self.memory = AmaiEngine(shipped()), {}
        self.table = table_of(Game(rules, self, Voice(rules.phrases, state.PHRASES, verdicts.PHRASES)), recorder)

    def tick(self, seconds=0.2):
        self.table.go_blind(message("table.film_ended"), seconds)

    def begin(self, players="red green", **setup):
        self.table.start(Setup("standard", tuple(players.split()), screen=True, **setup))
        return self.show(0.2)

    def choose(self, rng):
        """One choice of whoever is next, who lays what they can."""
        if "act" not in self.state["offers"]:
            return self.tick(5)
        options = self.ask(Options({}))["options"]
        return self.ask(Act(rng.choice([one for one in options if one["group"] == "lay"] or options)["action"]))
