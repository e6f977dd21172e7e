"""Follows events that come from a file, and refuses any that cannot have happened."""

import msgspec

from engine.amai.match.entered_turn import checked_play, possible
from engine.amai.match.history import Match, Recount
from engine.amai.rules.cards import CONDITIONS, EVENT, KINDS, SHEET, SYSTEM, Card
from engine.amai.rules.work import Play
from engine.errors import RulesError, cause_of
from engine.events import (
    Event,
    FoulCalled,
    Json,
    MatchEnded,
    MatchStarted,
    PlayerLeft,
    Prepared,
    TurnPlayed,
    TurnTakenBack,
)
from engine.validate import JUDGED, UNJUDGED


def validate(match: Match, event: Event) -> None:
    """Raises RulesError unless the event can be the match's next."""
    try:
        _validate(match, event)
    except msgspec.ValidationError as error:
        raise RulesError(cause_of(error)) from error


def lying(seen: Json) -> list[tuple[str, Card]]:
    """The cards of a foul's `seen`."""
    cards = msgspec.convert(seen.get("cards"), list[tuple[str, str, int]])
    return [(place, Card(kind, number)) for place, kind, number in cards]


def _validate(match: Match, event: Event) -> None:
    position = match.position
    match event:
        case MatchStarted():
            raise RulesError("the match has already started")
        case Prepared() if "systems" not in event.facts:
            _recount(match, msgspec.convert(event.facts, Recount))
        case Prepared():
            systems = msgspec.convert(event.facts.get("systems"), dict[str, int])
            if match.turns or match.recounts or not systems.keys() <= set(position.players):
                raise RulesError("each player's system is given before the first turn")
            if odd := [number for number in systems.values() if number not in position.content.systems]:
                raise RulesError(f"there is no system {odd[0]}")
            if len(set((all_systems := {**position.systems, **systems}).values())) < len(all_systems):
                raise RulesError("two players cannot have the same system")
        case TurnPlayed():
            _turn(match, event)
        case TurnTakenBack() if not 1 <= event.turn <= len(match.turns) + 1:
            raise RulesError(f"there is no turn {event.turn} to take back")
        case FoulCalled():
            _cards(match, lying(event.seen), event.player)
        case PlayerLeft() if match.over or event.player not in position.players or len(position.players) < 2:
            raise RulesError(f"{event.player[:40]!r} cannot leave now")
        case MatchEnded() if event.ranking != tuple(filter(None, [position.winner])) or event.early == bool(
            position.winner
        ):
            raise RulesError("the match does not end like that")


def _recount(match: Match, recount: Recount) -> None:
    if match.over or not match.turns or recount.turn not in (len(match.turns), len(match.turns) + 1):
        raise RulesError("a player's cards can be counted anew only between two turns")
    work = match.before(recount.turn).works.get(recount.player)
    fits = work and all(lane in work.plan and 0 <= n <= len(work.plan[lane]) for lane, n in recount.laid.items())
    if not fits or not CONDITIONS.keys() >= set(recount.conditions):
        raise RulesError(f"{recount.player[:40]!r} cannot have laid those cards")


def _turn(match: Match, event: TurnPlayed) -> None:
    if event.turn not in (len(match.turns) or 1, len(match.turns) + 1):
        raise RulesError(f"turn {len(match.turns) + 1} comes next, not turn {event.turn}")
    if match.over:
        raise RulesError("the match is already over")
    if event.source not in JUDGED + UNJUDGED:
        raise RulesError(f"unknown source {event.source[:40]!r}")
    position, play = match.before(event.turn), msgspec.convert(event.play, Play)
    (checked_play if event.source in JUDGED else possible)(position, event.player, play)
    _cards(match, [(place, Card(kind, number)) for place, kind, number in play.shown], event.player)
    if play.won != bool(position.after(event.player, play).winner):
        raise RulesError("its facts do not agree with each other")


def _cards(match: Match, cards: list[tuple[str, Card]], player: str) -> None:
    events = match.start.content.events
    real = all(c.number in events if c.kind == EVENT else c.kind in (*KINDS, SHEET, SYSTEM) for _, c in cards)
    if not real or player not in match.setup.players:
        raise RulesError("it names a card or a player that the match does not have")
