"""Follows one player's cards over the bench, and reads them as a turn."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.amai.cards import CONDITIONS, EVENT, HAND, KINDS, SPECIALISATIONS, Card
from engine.amai.content import DRAW, LOSE_FREE, LOSE_HAND, TAKE, EventCard
from engine.amai.match import Match
from engine.amai.race import Race, banned, owed
from engine.amai.sighting import CONDITIONS_PLACE, DISCARDS_PLACE, EVENT_PLACE, LOST_PLACE
from engine.amai.words import card_name, card_names, player_name
from engine.amai.work import Happening, Loss, Objection, Play, Step, Work
from engine.messages import Message, message

Layout = dict[Card, str]  # each card's place, from left to right


@dataclass
class Reading:
    """The legal part of what was shown, and what is wrong with the rest."""

    race: Race
    events: list[Happening] = field(default_factory=list)
    build: list[Step] = field(default_factory=list)
    discard: list[str] = field(default_factory=list)
    counted: Layout = field(default_factory=dict)
    wrong: dict[Card, Objection] = field(default_factory=dict)
    owed: Objection | None = None
    notices: list[Message] = field(default_factory=list)


class BenchTurn:
    def __init__(self, match: Match, number: int, player: str) -> None:
        self.number, self.player, self.before = number, player, match.before(number)
        self.layout: Layout = {}  # without the Events and the lost cards
        self.events: list[Card] = []
        self.accepted: Play | None = None
        self._homes, self._doubtful = match.homes(number), match.doubtful_lanes(number, player)
        self._lost: list[Card] = []  # those that lie there now come first
        self._at_home: Layout = {}  # counted before the turn was opened again
        self._ever_built: dict[Card, Step] = {}
        self._lying: Layout = {}

    @property
    def cards(self) -> set[Card]:
        return {*self.layout, *self.events, *self._lost}

    def watch(self, lying: Mapping[Card, str], *, sheet_down: bool) -> None:
        """Under the sheet, a card that goes is taken back. Once the sheet is lifted, it has only gone home."""
        self._lying = dict(lying)
        self.events += [
            c for c in lying if c.kind == EVENT and c.number in self.before.content.events and c not in self.events
        ]
        small = {card: place for card, place in lying.items() if card.kind in KINDS}
        lost = [card for card, place in small.items() if place == LOST_PLACE]
        self._lost = lost + [card for card in self._lost if card not in small]
        shown = {card: _proper_place(card, place) for card, place in small.items() if place != LOST_PLACE}
        kept = {
            card: place for card, place in (self._at_home if sheet_down else self.layout).items() if card not in small
        }
        if DISCARDS_PLACE in shown.values():
            kept = {card: place for card, place in kept.items() if place != DISCARDS_PLACE}
        # Of two that cannot both count, the one that was taken away is the wrong one.
        self.layout = {card: at for card, at in kept.items() if card in self._at_home} | shown | kept
        if sheet_down:
            self._ever_built |= {c: _step(c, at) for c, at in self.read().counted.items() if at in _BUILT}

    def reopen(self, lying: Mapping[Card, str]) -> None:
        self._at_home = {
            card: place for card, place in self.read().counted.items() if card in self.layout.keys() - lying
        }

    def read(self) -> Reading:
        reading, unclaimed = Reading(self.before), list(self._lost)
        for card in self.events:
            self._happen(reading, self.before.content.events[card.number], unclaimed)
            reading.counted[card] = EVENT_PLACE
        for card in (card for card in unclaimed if card in self._lying):
            key, code = ("amai.foul.wrong_loss", "wrong_loss") if self.events else ("amai.foul.no_event", "wrong_place")
            reading.wrong[card] = Objection(code, message(key, card=card_name(card.kind)))
        self._build(reading)
        self._discard(reading)
        return reading

    def _happen(self, reading: Reading, event: EventCard, unclaimed: list[Card]) -> None:
        lost: list[Loss] = []
        victims = reading.race.victims(self.player, event) if event.effect in (LOSE_FREE, LOSE_HAND) else []
        debts = [victim for victim in victims for _ in range(event.count)]
        # A card that is known to be a victim's own is theirs. Any other goes to the first who can lose it.
        for known_only in (True, False, False, False):
            for victim in list(debts):
                claims = ((card, self._loss(reading.race, victim, event, card, known_only)) for card in unclaimed)
                for card, loss in [(card, loss) for card, loss in claims if loss][:1]:
                    unclaimed.remove(card)
                    debts.remove(victim)
                    lost.append(loss)
                    reading.race, reading.counted[card] = reading.race.after_loss(loss), LOST_PLACE
        for victim in debts if event.effect == LOSE_FREE else ():
            if losable := reading.race.losable(victim, event):
                reading.owed = reading.owed or owed(victim, losable)
        reading.events.append(Happening(event.number, tuple(lost)))

    def _loss(self, race: Race, victim: str, event: EventCard, card: Card, known_only: bool) -> Loss | None:
        owner, place = self._homes.get(card, (None, None))
        if event.effect == LOSE_HAND:
            fits = not known_only and owner is None and event.card in (None, card.kind)
            return Loss(victim, card.kind, hand=True) if fits else None
        lanes = [lane for lane, kind in race.losable(victim, event) if kind == card.kind]
        if not lanes or (known_only and owner != victim):
            return None
        return Loss(victim, card.kind, place if owner == victim and place in lanes else lanes[0])

    def _build(self, reading: Reading) -> None:
        """Any order of a lane's cards that is legal will do: a player may sit on the far side."""
        work, ban = reading.race.works[self.player], self.before.after_events(self.player, reading.events)[1]
        waiting = {card: _step(card, place) for card, place in self.layout.items() if place != DISCARDS_PLACE}
        for old in [c for c in waiting if self._homes.get(c) == (self.player, self.layout[c]) and work.cards[c.kind]]:
            reading.notices.append(message("amai.notice.laid_before", card=card_name(old.kind)))
            del waiting[old]
        while waiting and not ban:
            card = next((card for card, step in waiting.items() if step in work.wanted), None)
            if card is None and not (unseen := self._unseen(work, waiting)):
                break
            if card is None:
                reading.notices.append(message("amai.notice.unseen", cards=card_names(kind for _, kind in unseen)))
            else:
                reading.counted[card] = self.layout[card]
            for step in unseen if card is None else [waiting.pop(card)]:
                reading.build.append(step)
                work = work.after(step)
        for card, step in waiting.items():
            objection = banned(self.player, ban) if ban else work.objection(step)
            assert objection is not None
            reading.wrong[card] = objection
        reading.race = reading.race.with_work(self.player, work)

    def _unseen(self, work: Work, waiting: Mapping[Card, Step]) -> list[Step]:
        """The fewest cards that, laid out of the camera's sight, would make one more of these legal."""
        gaps: list[list[Step]] = [
            [(lane, before) for before in work.to_come(lane)[: work.to_come(lane).index(kind)]]
            for lane, kind in waiting.values()
            if lane is not None and lane in self._doubtful and lane in work.plan and kind in work.to_come(lane)
        ]
        return min(gaps, key=len) if gaps else []

    def _discard(self, reading: Reading) -> None:
        cards = [card for card, place in self.layout.items() if place == DISCARDS_PLACE]
        objection = reading.race.mixed([card.kind for card in cards])
        for card in cards:
            if objection and card.kind != Counter(card.kind for card in cards).most_common(1)[0][0]:
                reading.wrong[card] = objection
            else:
                reading.discard.append(card.kind)
                reading.counted[card] = DISCARDS_PLACE

    def play(self, reading: Reading, *, as_it_stands: bool = False) -> Play:
        build, discard, counted = list(reading.build), list(reading.discard), dict(reading.counted)
        for card in (card for card in reading.wrong if as_it_stands and card in self.layout and card in self._lying):
            counted[card] = place = self.layout[card]
            discard.append(card.kind) if place == DISCARDS_PLACE else build.append(_step(card, place))
        withdrawn = tuple(
            step for card, step in self._ever_built.items() if card not in self.layout and step not in build
        )
        shown = tuple((place, *card) for card, place in counted.items())
        play = Play(tuple(reading.events), tuple(build), tuple(discard), False, shown, withdrawn)
        return Play(
            play.events, play.build, play.discard, bool(self.before.after(self.player, play).winner), shown, withdrawn
        )

    def notices(self, reading: Reading, play: Play) -> list[Message]:
        notices, name = list(reading.notices), player_name(self.player)
        if play.withdrawn:
            notices.append(
                message("amai.notice.withdrawn", player=name, cards=card_names(c for _, c in play.withdrawn))
            )
        counted = {Card(kind, number) for _, kind, number in play.shown}
        if refused := [card.kind for card in reading.wrong if card not in counted]:
            notices.append(message("amai.notice.not_counted", player=name, cards=card_names(refused)))
        events = [self.before.content.events[card.number] for card in self.events]
        most = HAND + sum(event.count for event in events if event.effect in (DRAW, TAKE))
        if (count := sum(place not in (EVENT_PLACE, LOST_PLACE) for place, *_ in play.shown)) > most:
            notices.append(message("amai.notice.many", player=name, count=count))
        return notices


_BUILT = (*SPECIALISATIONS, CONDITIONS_PLACE)


def _proper_place(card: Card, place: str) -> str:
    """A Condition or a Specialisation can be meant for only one place, wherever it was put."""
    if place == DISCARDS_PLACE:
        return place
    return CONDITIONS_PLACE if card.kind in CONDITIONS else card.kind if card.kind in SPECIALISATIONS else place


def _step(card: Card, place: str) -> Step:
    return (place if place in SPECIALISATIONS else None, card.kind)
