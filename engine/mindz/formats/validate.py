"""Follows events that come from a file, and refuses any that cannot have happened."""

from collections import Counter
from random import Random

import msgspec

from engine.errors import RulesError, cause_of
from engine.events import (
    Event,
    FoulCalled,
    MatchEnded,
    MatchStarted,
    PlayerLeft,
    Prepared,
    TurnPlayed,
    TurnTakenBack,
)
from engine.mindz.match.entered_turn import EnteredTurn, allowed_play, legal_play
from engine.mindz.match.history import Match, Play, Seen
from engine.mindz.referee.camera.roll import HIGHEST_FACE
from engine.mindz.rules.cards import COLOURS, DECK
from engine.mindz.rules.placement import TOKENS_EACH, placing
from engine.validate import JUDGED, UNJUDGED

MOST_ROUNDS = 60  # a player has run out of cards long before


def validate(match: Match, event: Event) -> None:
    """Raises RulesError unless the event can be the match's next."""
    try:
        _validate(match, event)
    except msgspec.ValidationError as error:
        raise RulesError(cause_of(error)) from error


def _validate(match: Match, event: Event) -> None:
    position = match.position
    match event:
        case MatchStarted():
            raise RulesError("the match has already started")
        case Prepared(facts={"round": colour}):
            adds = msgspec.convert(event.facts["adds"], list[str]) if "adds" in event.facts else None
            _round(match, msgspec.convert(colour, str), adds)
        case Prepared():
            _tokens(match, msgspec.convert(event.facts, dict[str, dict[str, frozenset[str]]]).get("tokens", {}))
        case TurnPlayed():
            _turn(match, event)
        case TurnTakenBack() if not 1 <= event.turn <= len(match.turns) + 1:
            raise RulesError(f"there is no turn {event.turn} to take back")
        case FoulCalled():
            _foul(match, event)
        case PlayerLeft() if match.over or event.player not in position.racing or len(position.racing) < 2:
            raise RulesError(f"{event.player[:40]!r} cannot leave now")
        case MatchEnded() if event.ranking != position.finished or event.early == position.over:
            raise RulesError("the match does not end like that")


def _round(match: Match, colour: str, adds: list[str] | None) -> None:
    position, is_person = match.position, colour not in match.computers
    if colour not in position.bots or not position.level.autonomous or match.rounds[colour] >= MOST_ROUNDS:
        raise RulesError(f"{colour[:40]!r} cannot build a program now")
    if is_person != (adds is not None) or (is_person and not match.on_screen):
        raise RulesError("a computer builds, and a person on the screen adds cards")
    program = Counter(kind for cards in (*match.added.get(colour, ()), adds or []) for kind in cards)
    if any(kind not in position.level.kinds or count > DECK[kind] for kind, count in program.items()):
        raise RulesError(f"{colour} cannot have drawn those cards")


def _tokens(match: Match, tokens: dict[str, frozenset[str]]) -> None:
    position = match.position
    players = list(position.bots)
    if not position.level.tokens or match.turns:
        raise RulesError("tokens are placed before the first turn, at levels 2 and 3")
    if any(len(tokens.get(colour, ())) != TOKENS_EACH for colour in {*players, *tokens}) or len(tokens) != len(players):
        raise RulesError(f"each player has {TOKENS_EACH} tokens")
    if odd := {circle for circles in tokens.values() for circle in circles} - position.board.circles:
        raise RulesError(f"the board has no circle {min(odd)[:40]!r}")
    if placing(position.board, players, players, tokens, Random(0)):
        raise RulesError("tokens lie one to a circle, not on a START or END, and wall nobody in")


def _turn(match: Match, event: TurnPlayed) -> None:
    if event.turn not in (len(match.turns) or 1, len(match.turns) + 1):
        raise RulesError(f"turn {len(match.turns) + 1} comes next, not turn {event.turn}")
    if match.over:
        raise RulesError("the match is already over")
    if not match.is_set_up:
        raise RulesError("the tokens have not been placed")
    before, play = match.before(event.turn), msgspec.convert(event.play, Play)
    function = tuple(kind for kind, _ in play.function)
    entered = EnteredTurn(
        play.cards, play.bot, play.collected, play.shot, play.finished, play.die, function, event.player
    )
    if event.source not in JUDGED + UNJUDGED:
        raise RulesError(f"unknown source {event.source[:40]!r}")
    true = legal_play(before, entered) if event.source in JUDGED else allowed_play(before, entered, play.stands)
    drawable = all(played.card in DECK and played.bot in before.board.circles for played in play.order)
    drawable &= not Counter(played.card for played in play.order) - Counter(play.cards)
    facts = [(p.ending, sorted(p.cards), p.stands, p.lost_at, [kind for kind, _ in p.function]) for p in (play, true)]
    if event.player not in before.bots or facts[0] != facts[1] or not drawable:
        raise RulesError("its facts do not agree with each other")


def _foul(match: Match, event: FoulCalled) -> None:
    seen = msgspec.convert(event.seen, Seen)
    circles = {*seen.bots.values(), *(circle for circles in seen.tokens.values() for circle in circles)}
    colours = {event.player, *seen.bots, *seen.tokens, *(colour for colour, _ in seen.cards)}
    known = circles <= match.start.board.circles and colours <= set(COLOURS) and 0 <= (seen.die or 0) <= HIGHEST_FACE
    if not known or not all(kind in DECK for _, kind in seen.cards):
        raise RulesError("the foul names a piece or a circle that the game does not have")
