"""Coder Mindz as the table sees it."""

from collections.abc import Mapping

import msgspec

from engine.errors import RulesError
from engine.events import Json, MatchStarted, Setup, TurnPlayed
from engine.messages import Message, Voice, message
from engine.mindz.board import Board
from engine.mindz.cards import BASIC, COLOURS
from engine.mindz.levels import HOUSE_RULES, LEVELS
from engine.mindz.match import Play
from engine.mindz.phrases import PHRASES
from engine.mindz.position import Position
from engine.mindz.referee import RaceReferee
from engine.mindz.sighting import Sighting
from engine.mindz.umpire import Umpire
from engine.mindz.view import board_view, sighting_view
from engine.mindz.words import bot_name, card_names

AT_THE_TABLE = [name for name, level in LEVELS.items() if not level.autonomous]


class MindzRules:
    name = "mindz"
    phrases: Mapping[str, str] = PHRASES

    def __init__(self, board: Board) -> None:
        self.board = board

    def start(self, setup: Setup, t: float) -> MatchStarted:
        position = Position.start(setup.level, setup.players, setup.house_rules, self.board)
        if position.level.name not in AT_THE_TABLE:
            raise RulesError(f"the table referees levels {', '.join(AT_THE_TABLE)}, not {position.level.name}")
        tidy = Setup(position.level.name, tuple(position.racing), tuple(sorted(position.house_rules)))
        return MatchStarted(t, self.name, tidy, {"board": self.board.source})

    def referee(self, started: MatchStarted) -> Umpire:
        return RaceReferee(started)

    def opening(self, before: Sighting, now: Sighting) -> Setup | None:
        """Bots on their STARTs and a first Basic card begin level 1.1."""
        waiting = len(before.bots) > 1 and all(at == self.board.start[colour] for colour, at in before.bots.items())
        if not waiting or before.cards or before.tokens or not now.cards:
            return None
        first = now.cards[0].colour
        if first not in before.bots or now.cards[0].kind not in BASIC:
            return None
        return Setup("1.1", (first, *(colour for colour in before.bots if colour != first)))

    def invitation(self) -> Message:
        return message("invitation")

    def choices(self, voice: Voice) -> Json:
        return {
            "levels": {name: voice.say(message(f"level.{name}")) for name in AT_THE_TABLE},
            "players": {colour: voice.say(bot_name(colour)) for colour in COLOURS},
            "house_rules": {rule: voice.say(message(f"rule.{rule}")) for rule in HOUSE_RULES},
            "board": board_view(self.board),
        }

    def view(self, seen: Sighting, voice: Voice) -> Json:
        return sighting_view(seen, voice)

    def tell(self, turn: TurnPlayed) -> Message:
        play = msgspec.convert(turn.play, Play)
        deeds = [message("turn.collected", circle=circle) for circle in play.collected]
        deeds += [message("turn.shot", other=bot_name(play.shot))] if play.shot else []
        deeds += [message("turn.finished") if play.finished else message("turn.at", circle=play.bot)]
        return message("turn", bot=bot_name(turn.player), cards=card_names(play.cards), deeds=tuple(deeds))
