"""Coder Mindz as the table sees it."""

from collections.abc import Mapping

import msgspec

from engine.errors import known
from engine.events import Json, MatchStarted, Setup, TurnPlayed
from engine.messages import Message, Voice, message
from engine.mindz.autonomous import ProgramReferee
from engine.mindz.board import Board
from engine.mindz.cards import COLOURS
from engine.mindz.hints import deeds, order_in_words
from engine.mindz.levels import HOUSE_RULES, LEVELS
from engine.mindz.match import Play
from engine.mindz.phrases import PHRASES
from engine.mindz.players import PLAYERS
from engine.mindz.position import MAX_HAND, Position
from engine.mindz.referee import RaceReferee
from engine.mindz.sighting import Sighting
from engine.mindz.umpire import Umpire
from engine.mindz.view import board_view, sighting_view
from engine.mindz.words import bot_name, card_name, card_names

OPPONENTS = ("easy", "strong")


class MindzRules:
    name = "mindz"
    phrases: Mapping[str, str] = PHRASES

    def __init__(self, board: Board) -> None:
        self.board = board

    def start(self, setup: Setup, t: float) -> MatchStarted:
        position = Position.start(setup.level, setup.players, setup.house_rules, self.board, advanced=setup.advanced)
        computers = {
            known(colour, position.bots, "player"): known(kind, PLAYERS, "computer player")
            for colour, kind in setup.computers.items()
        }
        rules = tuple(sorted(position.house_rules))
        tidy = Setup(position.level.name, tuple(position.racing), rules, setup.advanced, computers, setup.seed)
        return MatchStarted(t, self.name, tidy, {"board": self.board.source})

    def referee(self, started: MatchStarted) -> Umpire:
        return (ProgramReferee if LEVELS[started.setup.level].autonomous else RaceReferee)(started)

    def opening(self, before: Sighting, now: Sighting, previous: Setup | None) -> Setup | None:
        """Bots on their STARTs and a first card begin a rematch or, with other Bots, level 1.1."""
        waiting = all(at == self.board.start[colour] for colour, at in before.bots.items())
        if not waiting or before.cards or not now.cards or (first := now.cards[0].colour) not in before.bots:
            return None
        players = (first, *(colour for colour in before.bots if colour != first))
        if previous and set(previous.players) == set(players) and LEVELS[previous.level].tokens == bool(before.tokens):
            return (
                None if first in previous.computers else msgspec.structs.replace(previous, players=players, seed=None)
            )
        return Setup("1.1", players) if len(players) > 1 and not before.tokens else None

    def invitation(self) -> Message:
        return message("invitation")

    def choices(self, voice: Voice) -> Json:
        return {
            "levels": {name: voice.say(message(f"level.{name}")) for name in LEVELS},
            "optional": [name for name, level in LEVELS.items() if level.optional],
            "computers": {kind: voice.say(message(f"computer.{kind}")) for kind in OPPONENTS},
            "players": {colour: voice.say(bot_name(colour)) for colour in COLOURS},
            "house_rules": {rule: voice.say(message(f"rule.{rule}")) for rule in HOUSE_RULES},
            "board": board_view(self.board),
        }

    def view(self, seen: Sighting, voice: Voice) -> Json:
        return sighting_view(seen, voice)

    def tell(self, turn: TurnPlayed) -> dict[str, Message]:
        play, bot = msgspec.convert(turn.play, Play), bot_name(turn.player)
        if play.lost_at is not None:
            told = message("turn.failed.short", bot=bot)
            if play.lost_at < len(play.cards):
                told = message(
                    "turn.failed", bot=bot, number=play.lost_at, card=card_name(play.cards[play.lost_at - 1])
                )
        elif not play.cards:
            told = message("turn.gap", bot=bot, deeds=deeds(play.ending, "done"))
        elif len(play.cards) > MAX_HAND:
            told = message("turn.program", bot=bot, count=len(play.cards), deeds=deeds(play.ending, "done"))
        else:
            told = message("turn", bot=bot, cards=card_names(play.cards), deeds=deeds(play.ending, "done"))
        return {"told": told} | ({"how": message("turn.how", order=order_in_words(play.order))} if play.order else {})
