"""amai! for the record: checking, writing, reading and replaying a match."""

from collections.abc import Iterator

from engine.amai.formats.notation import read_notation, write_notation
from engine.amai.formats.validate import Validator, lying
from engine.amai.match.history import Match
from engine.amai.match.setup import EDITION, start_match
from engine.amai.rules.cards import EVENT, Card
from engine.amai.rules.contentfile import ContentError, parse_content
from engine.amai.rules.work import Play
from engine.amai.sighting import CONDITIONS_PLACE, DISCARDS_PLACE, EVENT_PLACE, LOST_PLACE
from engine.amai.view import bench_view, match_view, stage_view
from engine.archive import BaseArchive
from engine.errors import RulesError
from engine.events import Event, FoulCalled, Json, MatchStarted, Setup, TurnPlayed
from engine.i18n.messages import Voice
from engine.notation import Lines


class AmaiArchive(BaseArchive[Match]):
    """Reads, writes and replays matches of amai!, each with the cards that it brings."""

    columns = ("laid", "discard", "won")

    def read(self, setup: Setup, lines: Lines) -> list[Event]:
        return read_notation(setup, lines)

    def stage(self, started: MatchStarted, voice: Voice) -> Json:
        return stage_view(voice)

    def _match(self, started: MatchStarted) -> Match:
        return Match(started)

    def _validator(self, match: Match) -> Validator:
        return Validator(match)

    def _start_again(self, started: MatchStarted) -> MatchStarted:
        if started.material.get("edition") != EDITION:
            raise RulesError("it was played with cards that this Neurotable does not know")
        try:
            content = parse_content(str(started.material.get("content", "")))
        except ContentError as error:
            raise RulesError(f"the cards: {error}") from error
        return start_match(started.setup, content, 0)

    def _lines(self, match: Match) -> Iterator[str]:
        return write_notation(match)

    def _scene(self, match: Match, event: Event, voice: Voice) -> Json:
        position, cards = match.position, []
        if isinstance(event, FoulCalled):
            cards = lying(event.seen)
        elif isinstance(event, TurnPlayed):
            cards = _on_the_bench(match.turns[-1].play)
        return {
            "table": bench_view(cards, position.content, voice),
            "match": match_view(position, match.setup.computers, voice),
        }


def _on_the_bench(play: Play) -> list[tuple[str, Card]]:
    cards = [(EVENT_PLACE, Card(EVENT, happening.event)) for happening in play.events]
    cards += [(LOST_PLACE, Card(loss.card, 0)) for happening in play.events for loss in happening.lost]
    cards += [(lane or CONDITIONS_PLACE, Card(card, 0)) for lane, card in play.build]
    return cards + [(DISCARDS_PLACE, Card(card, 0)) for card in play.discard]
