"""Follows one player's cards as they come and go on the bench."""

from collections.abc import Iterator, Mapping
from copy import copy
from itertools import chain, islice, permutations, product

from msgspec.structs import replace

from engine.amai.match.history import Match
from engine.amai.referee.camera.reading import CardLayout, Reading, Shown, read, step_of
from engine.amai.rules.cards import CONDITIONS, EVENT, KINDS, SPECIALISATIONS, Card
from engine.amai.rules.content import Effect
from engine.amai.rules.fouls import FoulCode
from engine.amai.rules.names import card_name, card_names, player_name
from engine.amai.rules.position import Position
from engine.amai.rules.work import Play, Step
from engine.amai.sighting import CONDITIONS_PLACE, DISCARDS_PLACE, LOST_PLACE
from engine.amai.text.sentences import too_many_cards
from engine.i18n.messages import Message, message

BUILT = (*SPECIALISATIONS, CONDITIONS_PLACE)
MOST_ORDERS = 6  # of Events that appeared together


class BenchTurn:
    """One player's turn at the bench: the cards that have been shown, and how they read.

    Its containers are replaced and never changed, so that a shallow copy can try something out.
    """

    def __init__(self, match: Match, number: int, player: str) -> None:
        self.number, self.player = number, player
        self.layout: CardLayout = {}  # without the Events and the lost cards
        self.accepted: Play | None = None
        self.interrupted = False  # the camera was away for long, so an Event may have come and gone
        self.ever_lay: frozenset[Card] = frozenset()
        self._arrivals: list[list[Card]] = []  # the Events, as they appeared
        self._returned: list[Card] = []  # Events that were laid again, perhaps after a reshuffle
        self._lost: list[Card] = []  # the latest first
        self._at_home: CardLayout = {}  # counted, and gone while the sheet was up
        self._refused: set[Card] = set()  # wrong, and gone while the sheet was up
        self._ever_built: CardLayout = {}
        self._lying: CardLayout = {}
        self._sheet_down = True
        self.rebase(match)

    def rebase(self, match: Match) -> None:
        """Takes up what went before, again if somebody has left or the turn before was amended."""
        number = self.number
        self.before, self._homes, self._possible_works = (
            match.before(number),
            match.homes(number),
            match.possible_works(number),
        )
        last = match.turns[number - 2] if number > 1 else None
        shown = last.play.shown if last and last.player != self.player else ()
        # The last player's cards stay theirs, even if they are picked up and put down again.
        self.leftovers = {Card(kind, n): at for at, kind, n in shown if at in (*BUILT, DISCARDS_PLACE)}
        self.read()

    @property
    def events(self) -> list[Card]:
        return list(chain(*self._arrivals))

    @property
    def cards(self) -> set[Card]:
        return {*self.layout, *self.events, *self._lost, *self._refused}

    @property
    def completes_the_system(self) -> bool:
        return not self.reading.position.works[self.player].wanted

    def watch(self, lying: Mapping[Card, str], *, sheet_down: bool) -> None:
        """Under the sheet, a card that goes is taken back. Once the sheet is lifted, it has only gone home."""
        self._sheet_down, self.ever_lay = sheet_down, self.ever_lay.union(lying)
        self._watch_events(lying)
        small = {card: self._meant(card, at) for card, at in lying.items() if card.kind in KINDS}
        small = {card: at for card, at in small.items() if self.leftovers.get(card) != at}
        lost = [card for card, at in small.items() if at == LOST_PLACE]
        shown = {card: at for card, at in small.items() if at != LOST_PLACE}
        if not sheet_down:
            self._send_home(small)
        home = {card: at for card, at in self._at_home.items() if card not in small}
        if any(at == DISCARDS_PLACE and (sheet_down or self.layout.get(card) != at) for card, at in shown.items()):
            home = {card: at for card, at in home.items() if at != DISCARDS_PLACE}
        self._at_home, self._refused = home, self._refused - small.keys()
        self._lost = lost + [card for card in self._lost if card not in small]
        self._ever_built = {card: at for card, at in self._ever_built.items() if small.get(card, at) == at}
        # Of two that cannot both count, the one that was taken away is the wrong one.
        self.layout, self._lying = (home | shown if self.accepted else shown | home), dict(lying) | small
        self.read()
        self._ever_built = self._ever_built | {card: at for card, at in self.reading.counted.items() if at in BUILT}

    def reopen(self, lying: Mapping[Card, str]) -> None:
        self._send_home(lying)

    def amended(self, lying: Mapping[Card, str], late: Mapping[Card, str]) -> "BenchTurn":
        """The turn with cards that were seen only after its sheet had gone."""
        (turn := copy(self)).reopen(lying)
        turn.watch({card: at for card, at in lying.items() if card in self.cards or card in late}, sheet_down=False)
        return turn

    def trying(self, lying: Mapping[Card, str]) -> Reading:
        """What the turn would be with these cards."""
        (trial := copy(self)).watch(lying, sheet_down=True)
        return trial.reading

    def could_take(self, lying: Mapping[Card, str], more: CardLayout) -> bool:
        """Whether more cards, beside its own that lie there, would add nothing wrong."""
        own = {card: at for card, at in lying.items() if card in self.cards and card not in more}
        return len(self.trying(own | more).wrong) <= len(self.trying(own).wrong)

    def may_have_built(self, lying: Mapping[Card, str]) -> None:
        """Cards that go to the next player, but could be this one's."""
        counted = self.trying(lying).counted
        self._ever_built = self._ever_built | {card: at for card, at in counted.items() if at in BUILT}

    def _send_home(self, lying: Mapping[Card, str]) -> None:
        gone = {card: at for card, at in self.layout.items() if card not in lying}
        self._at_home = self._at_home | {card: at for card, at in gone.items() if card in self.reading.counted}
        self._refused = self._refused | (gone.keys() & self.reading.wrong.keys())

    def _watch_events(self, lying: Mapping[Card, str]) -> None:
        known, seen = self.before.content.events, self.events
        events = [card for card in lying if card.kind == EVENT and card.number in known]
        played = [*seen, *(card for card in events if lying[card] != DISCARDS_PLACE)]
        if any(
            known[card.number].effect == Effect.DRAW for card in played
        ):  # an Event drawn by an Event is only discarded
            events = [card for card in events if card in played]
        self._returned = self._returned + [card for card in events if card in seen and card not in self._lying]
        if new := [card for card in events if card not in seen]:
            self._arrivals = [*self._arrivals, new]

    def _meant(self, card: Card, place: str) -> str:
        """A Condition or a Specialisation has only one place, and a lost card may be moved on to the discards."""
        if place == DISCARDS_PLACE and self.reading.counted.get(card) == LOST_PLACE:
            return LOST_PLACE
        if place in (DISCARDS_PLACE, LOST_PLACE):
            return place
        return CONDITIONS_PLACE if card.kind in CONDITIONS else card.kind if card.kind in SPECIALISATIONS else place

    def _orders(self) -> Iterator[list[Card]]:
        groups = (islice(permutations(together), MOST_ORDERS) for together in self._arrivals)
        yield from (list(chain(*order)) for order in islice(product(*groups), MOST_ORDERS))
        yield from ([*self.events, *self._returned[: n + 1]] for n in range(min(len(self._returned), MOST_ORDERS)))

    def read(self) -> None:
        lost = [card for card in self._lost if card in self._lying]
        gone = [card for card in self._lost if card not in self._lying]
        withdrawn = {card: at for card, at in self._withdrawn.items() if card not in self._lying}
        shown = Shown(
            self.player, list(self._orders()), lost, gone, self.layout, withdrawn, self._homes, self._sheet_down
        )
        self.reading = read(shown, self.before, self._possible_works)

    @property
    def _withdrawn(self) -> CardLayout:
        return {card: at for card, at in self._ever_built.items() if card not in self.layout}

    @property
    def _wrong_and_lying(self) -> list[Card]:
        return [card for card in self.reading.wrong if card in self.layout and card in self._lying]

    def play(self, *, as_it_stands: bool = False) -> Play:
        """`as_it_stands`, a wrong card counts too, as itself, if the discards or the system have a place for it."""
        reading = self.reading
        build, discard, counted = list(reading.build), list(reading.discard), dict(reading.counted)
        work = reading.position.works[self.player]
        ahead: list[Step] = []
        for card in self._wrong_and_lying if as_it_stands else ():
            place, step = self.layout[card], step_of(card, self.layout[card])
            if place == DISCARDS_PLACE:
                discard.append(card.kind)
            elif step in work.wanted and not ahead:
                build.append(step)
            elif step in work.wanted or work.will_need(step):
                ahead.append(step)
            else:
                continue
            counted[card] = place
            work = work if place == DISCARDS_PLACE else work.with_ahead(step)
        withdrawn = tuple(step_of(card, at) for card, at in self._withdrawn.items() if card not in counted)
        shown = tuple((place, *card) for card, place in counted.items())
        play = Play(tuple(reading.events), tuple(build), tuple(discard), False, shown, withdrawn, tuple(ahead))
        return replace(play, won=bool(reading.before.after(self.player, play).winner))

    def as_entered(self, position: Position) -> Play | None:
        """What has counted so far, for a grown-up to go on from. None if nothing has, or it rests on a recount."""
        play = self.play()
        objection = position.objection(self.player, play)
        can_go_on = objection is None or (objection.code is FoulCode.NOT_LOST and not (play.build or play.discard))
        return replace(play, won=False, withdrawn=()) if play.shown and can_go_on else None

    def notices(self, play: Play) -> Iterator[Message]:
        reading, name = self.reading, player_name(self.player)
        yield from (message("amai.notice.laid_before", card=card_name(card.kind)) for card in reading.brought)
        for player, work in reading.before.works.items():
            if (counted_as := self.before.works[player]) != work:
                unseen = player == self.player and not counted_as.cards - work.cards and work.cards - counted_as.cards
                if unseen:
                    yield message("amai.notice.unseen", cards=card_names(unseen.elements()))
                else:
                    yield message("amai.notice.recounted", player=player_name(player))
        if play.withdrawn:
            yield message("amai.notice.withdrawn", player=name, cards=card_names(card for _, card in play.withdrawn))
        counted = {Card(kind, number) for _, kind, number in play.shown}
        if refused := sorted({*self._refused, *(reading.wrong.keys() & self.layout.keys())} - counted):
            yield message("amai.notice.not_counted", player=name, cards=card_names(card.kind for card in refused))
        yield from too_many_cards(self.before.content, self.player, play)
