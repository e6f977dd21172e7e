"""The board and a match, as the panel draws them."""

from engine.events import Json
from engine.messages import Voice
from engine.mindz.board import Board, place_of
from engine.mindz.position import Position
from engine.mindz.sighting import Sighting
from engine.mindz.words import bot_name, card_name


def board_view(board: Board) -> Json:
    return {
        "columns": board.columns,
        "rows": board.rows,
        "circles": {circle: place_of(circle) for circle in sorted(board.circles)},
        "links": board.links,
        "safe": sorted(board.safe),
        "start": dict(board.start),
        "end": dict(board.end),
    }


def sighting_view(seen: Sighting, voice: Voice) -> Json:
    cards = [
        {"colour": card.colour, "kind": card.kind, "name": voice.say(card_name(card.kind))}
        for card in seen.cards + seen.function
    ]
    return {
        "bots": dict(seen.bots),
        "tokens": {colour: sorted(circles) for colour, circles in seen.tokens.items()},
        "cards": cards[: len(seen.cards)],
        "function": cards[len(seen.cards) :],
        "die": seen.die,
    }


def match_view(position: Position, voice: Voice) -> Json:
    return {
        "level": position.level.name,
        "players": [
            {
                "colour": colour,
                "name": voice.say(bot_name(colour)),
                "circle": position.bots[colour],
                "needs_shoot": position.needs_shoot(colour),
                "tokens": sorted(position.tokens.get(colour, ())),
                "place": position.finished.index(colour) + 1 if colour in position.finished else None,
                "out": position.is_out(colour),
            }
            for colour in position.board.clockwise(position.bots)
        ],
    }
