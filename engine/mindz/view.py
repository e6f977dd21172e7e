"""The board and a match, as the panel draws them."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from engine.events import Json
from engine.i18n.messages import Voice
from engine.mindz.match.play import Play
from engine.mindz.players.seat import Move
from engine.mindz.rules.board import Board, place_of
from engine.mindz.rules.cards import BASIC, CARD_KINDS, COLOURS, PLAYABLE, SHOOT, Card
from engine.mindz.rules.names import bot_name, card_name
from engine.mindz.rules.position import Position
from engine.mindz.sighting import Sighting


def stage_view(board: Board, voice: Voice) -> Json:
    return {"players": {colour: voice.say(bot_name(colour)) for colour in COLOURS}, "board": _board_view(board)}


def _board_view(board: Board) -> Json:
    return {
        "columns": board.columns,
        "rows": board.rows,
        "circles": {circle: place_of(circle) for circle in sorted(board.circles)},
        "links": board.links,
        "safe": sorted(board.safe),
        "start": dict(board.start),
        "end": dict(board.end),
    }


def card_view(kind: str, voice: Voice) -> Json:
    return {
        "kind": kind,
        "name": voice.say(card_name(kind)),
        "code": CARD_KINDS[kind].code,
        "sign": CARD_KINDS[kind].sign,
        "basic": kind in BASIC,
    }


def sighting_view(seen: Sighting, voice: Voice) -> Json:
    cards = [{"colour": card.colour} | card_view(card.kind, voice) for card in seen.cards + seen.function]
    return {
        "bots": dict(seen.bots),
        "tokens": {colour: sorted(circles) for colour, circles in seen.tokens.items()},
        "cards": cards[: len(seen.cards)],
        "function": cards[len(seen.cards) :],
        "die": seen.die,
        "unread_die": seen.unread_die,
    }


def dealt_view(move: Move, voice: Voice) -> Json:
    """A computer's die and cards, as if they lay on the table."""
    cards = move.hand + [Card(move.position.player, SHOOT)] * bool(move.ending.shot)
    return sighting_view(Sighting({}, {}, tuple(cards), tuple(move.function), move.face), voice)


def program_view(colour: str, kinds: Sequence[str], voice: Voice, play: Play | None = None) -> Json:
    """With the `play` of a call that is over, each line has the circle to which its best directions lead."""
    circles = [played.bot for played in play.order] if play else []
    lines = [card_view(kind, voice) | {"circle": circle} for kind, circle in zip_longest(kinds, circles)]
    return {"colour": colour, "lines": lines, "running": None, "lost_at": play and play.lost_at}


def match_view(position: Position, computers: Collection[str], voice: Voice) -> Json:
    return {
        "level": position.level.name,
        "autonomous": position.level.autonomous,
        "kinds": [card_view(kind, voice) for kind in PLAYABLE if kind in position.level.kinds and kind != SHOOT],
        "players": [
            {
                "colour": colour,
                "name": voice.say(bot_name(colour)),
                "circle": position.bots[colour],
                "needs_shoot": position.needs_shoot(colour),
                "tokens": sorted(position.tokens.get(colour, ())),
                "place": position.finished.index(colour) + 1 if colour in position.finished else None,
                "computer": colour in computers,
                "function": [voice.say(card_name(kind)) for kind in position.functions.get(colour, ())],
                "out": position.is_out(colour),
                "needed": _is_needed(position, colour),
            }
            for colour in position.board.clockwise(position.bots)
        ],
    }


def _is_needed(position: Position, colour: str) -> bool:
    """Whether the match would end without this player, as the last one left has nobody to shoot."""
    return colour in position.racing and len(position.racing) > 1 and position.without([colour]).over
