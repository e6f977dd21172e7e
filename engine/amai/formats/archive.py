"""amai! for the record: checking, writing, reading and replaying a match."""

from collections.abc import Iterator, Sequence

from engine.amai.formats.notation import read_notation, write_notation
from engine.amai.formats.validate import lying, validate
from engine.amai.match.history import Match
from engine.amai.match.setup import EDITION, start_match
from engine.amai.rules.cards import EVENT, Card
from engine.amai.rules.contentfile import ContentError, parse_content
from engine.amai.rules.work import Play
from engine.amai.sighting import CONDITIONS_PLACE, DISCARDS_PLACE, EVENT_PLACE, LOST_PLACE
from engine.amai.view import bench_view, match_view, stage_view
from engine.errors import RulesError
from engine.events import Event, FoulCalled, Json, MatchStarted, Setup, TurnPlayed, start_of
from engine.i18n.messages import Voice
from engine.validate import follow


class AmaiArchive:
    columns = ("laid", "discard", "won")

    def check(self, events: Sequence[Event]) -> None:
        started = start_of(events)
        if started.material.get("edition") != EDITION:
            raise RulesError("it was played with cards that this Neurotable does not know")
        try:
            content = parse_content(str(started.material.get("content", "")))
        except ContentError as error:
            raise RulesError(f"the cards: {error}") from error
        if start_match(started.setup, content, 0).setup != started.setup:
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
        return stage_view(voice)

    def scenes(self, events: Sequence[Event], voice: Voice) -> Iterator[Json]:
        match = Match(start_of(events))
        for event in events:
            match.apply(event)
            cards = lying(event.seen) if isinstance(event, FoulCalled) else []
            cards += _on_the_bench(match.turns[-1].play) if isinstance(event, TurnPlayed) else []
            position = match.position
            yield {
                "table": bench_view(cards, position.content, voice),
                "match": match_view(position, match.setup.computers, voice),
            }


def _on_the_bench(play: Play) -> list[tuple[str, Card]]:
    cards = [(EVENT_PLACE, Card(EVENT, happening.event)) for happening in play.events]
    cards += [(LOST_PLACE, Card(loss.card, 0)) for happening in play.events for loss in happening.lost]
    cards += [(lane or CONDITIONS_PLACE, Card(card, 0)) for lane, card in play.build]
    return cards + [(DISCARDS_PLACE, Card(card, 0)) for card in play.discard]
