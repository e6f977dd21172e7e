"""Coder Mindz for the record: checking, writing, reading and replaying a match."""

from collections.abc import Iterator, Sequence

import msgspec

from engine.errors import BoardError, RulesError
from engine.events import Event, FoulCalled, Json, MatchStarted, Setup, TurnPlayed, start_of
from engine.i18n.messages import Voice
from engine.mindz.formats.notation import read_notation, write_notation
from engine.mindz.formats.validate import validate
from engine.mindz.match.history import Match, Seen
from engine.mindz.match.setup import start_match
from engine.mindz.rules.boardfile import parse_board
from engine.mindz.rules.cards import Card
from engine.mindz.sighting import Sighting
from engine.mindz.view import match_view, program_view, sighting_view, stage_view
from engine.validate import follow


class MindzArchive:
    columns = ("die", "cards", "bot", "collected", "shot", "finished")

    def check(self, events: Sequence[Event]) -> None:
        started = start_of(events)
        try:
            board = parse_board(str(started.material.get("board", "")))
        except BoardError as error:
            raise RulesError(f"the board: {error}") from error
        if start_match(started.setup, board, 0).setup != started.setup:
            raise RulesError("the set-up is not written as Neurotable writes it")
        follow(Match(started), events, validate)

    def write(self, events: Sequence[Event]) -> list[str]:
        match = Match(start_of(events))
        for event in events:
            match.apply(event)
        return list(write_notation(match))

    def read(self, setup: Setup, lines: Sequence[tuple[int, str]]) -> list[Event]:
        return read_notation(setup, lines)

    def stage(self, started: MatchStarted, voice: Voice) -> Json:
        return stage_view(parse_board(started.material["board"]), voice)

    def scenes(self, events: Sequence[Event], voice: Voice) -> Iterator[Json]:
        match = Match(start_of(events))
        for event in events:
            match.apply(event)
            position = match.position
            more: Json = {}
            table = Sighting(position.bots, position.tokens)
            if isinstance(event, FoulCalled):
                seen = msgspec.convert(event.seen, Seen)
                tokens = {colour: frozenset(circles) for colour, circles in seen.tokens.items()}
                table = Sighting(seen.bots, tokens, tuple(Card(*card) for card in seen.cards), die=seen.die)
            elif isinstance(event, TurnPlayed):
                me, play = event.player, match.turns[-1].play
                more = {"path": [match.turns[-1].before.bots[me], *(played.bot for played in play.order)]}
                if position.level.autonomous:
                    more = {"program": program_view(me, play.cards, voice, play)}
                else:
                    function = tuple(Card(me, kind) for kind, _ in play.function)
                    cards = tuple(Card(me, kind) for kind in play.cards)
                    table = Sighting(position.bots, position.tokens, cards, function, play.die)
            yield {"table": sighting_view(table, voice), "match": match_view(position, match.computers, voice) | more}
