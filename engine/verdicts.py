"""Events in words, and as the contract's verdict lines."""

from collections.abc import Iterable
from typing import Any

from engine.events import (
    Event,
    FoulCalled,
    FoulMended,
    Json,
    MatchEnded,
    MatchPaused,
    MatchResumed,
    MatchStarted,
    PlayerLeft,
    TurnPlayed,
    TurnTakenBack,
)
from engine.game import GameEngine
from engine.i18n.messages import N_, Message, Voice, message

PHRASES = {
    "event.started": N_("The match begins."),
    "event.mended": N_("The foul is mended."),
    "event.taken_back": N_("Play goes back to the start of turn {turn}."),
    "event.left": N_("{player} has left the match."),
    "event.paused": N_("The match is paused."),
    "event.resumed": N_("The match goes on."),
    "event.ended_early": N_("The match was ended early."),
    "event.won": N_("The match is over. {player} wins!"),
    "event.no_winner": N_("The match is over, and nobody has won."),
}


def verdict(event: Event, started: MatchStarted, engine: GameEngine[Any], voice: Voice) -> Json | None:
    """The event as the contract's verdict line, if it is one."""
    if not isinstance(event, TurnPlayed | FoulCalled):
        return None
    line = {"t": round(event.t, 2), "legal": isinstance(event, TurnPlayed), "turn": event.turn, "player": event.player}
    if isinstance(event, FoulCalled):
        return line | {"foul": event.foul, "why": voice.say(event.why)}
    notices = [voice.say(notice) for notice in event.notices]
    sentences = {name: voice.say(sentence) for name, sentence in engine.tell(event, started).items()}
    return line | event.play | {"notices": notices, "source": event.source} | sentences


def sentence(event: Event, started: MatchStarted, engine: GameEngine[Any]) -> Message | None:
    match event:
        case MatchStarted():
            return message("event.started")
        case TurnPlayed():
            return engine.tell(event, started)["told"]
        case FoulCalled():
            return event.why
        case FoulMended():
            return message("event.mended")
        case TurnTakenBack():
            return message("event.taken_back", turn=event.turn)
        case PlayerLeft():
            return message("event.left", player=engine.player_name(event.player))
        case MatchPaused():
            return message("event.paused")
        case MatchResumed():
            return message("event.resumed")
        case MatchEnded(early=True):
            return message("event.ended_early")
        case MatchEnded(ranking=(winner, *_)):
            return message("event.won", player=engine.player_name(winner))
        case MatchEnded():
            return message("event.no_winner")
    return None


def turns_that_count(events: Iterable[Event]) -> list[TurnPlayed]:
    turns: list[TurnPlayed] = []
    for event in events:
        if isinstance(event, TurnPlayed | TurnTakenBack):
            del turns[event.turn - 1 :]
        if isinstance(event, TurnPlayed):
            turns.append(event)
    return turns
