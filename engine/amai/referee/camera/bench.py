"""The referee at the bench. docs/amai.md tells it in words."""

from collections.abc import Sequence

import msgspec

from engine.amai.match.history import Recount
from engine.amai.referee.base import AmaiReferee
from engine.amai.referee.camera.findings import Finding, advice, out_of_turn, refused_system
from engine.amai.referee.camera.gaps import deeds, hides_a_round, hides_turns
from engine.amai.referee.camera.late_cards import Departures, Lift
from engine.amai.referee.camera.reading import Layout
from engine.amai.referee.camera.turn import BenchTurn
from engine.amai.rules.cards import EVENT, SHEET, SYSTEM, Card, sheet_of
from engine.amai.rules.names import card_name, player_name
from engine.amai.rules.work import Play
from engine.amai.sighting import EVENT_PLACE, LOST_PLACE, PLACES, SHEET_PLACE, Sighting
from engine.amai.view import match_view
from engine.breaks import Breaks
from engine.commands import AskHint, EnterTurn, GoOn, Leave, LetStand, MatchCommand
from engine.events import Event, FoulCalled, FoulMended, Json, MatchStarted, Prepared, TurnPlayed
from engine.game import Lamp, Status
from engine.i18n.messages import Voice, in_turn, message, words
from engine.lookout import LAG, Lookout
from engine.sighting import Unsure

ABOUT_EVENTS = ("wrong_loss", "no_build")  # the fouls that an Event which was not seen would explain


class BenchReferee(AmaiReferee):
    def __init__(self, started: MatchStarted, past: Sequence[Event] = ()) -> None:
        super().__init__(started, past)
        self._seen: Sighting | None = None
        self._lookout, self._suspected_at = Lookout(started.t), started.t
        self._breaks = Breaks(self._lookout, deeds, {SHEET_PLACE})
        self._departures = Departures(self._lookout)
        self._left: set[Card] = set()  # they have counted, and are only waiting to go home
        self._lost_track = self.match.position.is_set_up  # play may have gone on while the table was off
        self._just_back = False  # the places are catching up after a time in which turns may have passed
        self._stranger: str | None = None  # whose sheet lies there out of turn
        self._crowded: set[Card] = set()  # lay there with two sheets
        self._begin()
        self._finding = self._judge(Sighting())

    def _begin(self) -> None:
        self._turn: BenchTurn | None = None
        self._last: BenchTurn | None = None  # it can be amended until the next sheet
        self._lift: Lift | None = None  # the last turn, for the cards that are seen late
        self._foul: Finding | None = None

    def _corrected(self, command: MatchCommand) -> None:
        seen, turn, last = self._seen or Sighting(), self._turn, self._last
        self._begin()
        if isinstance(command, Leave):  # the others go on where they were
            self._last = last if last and last.player != command.player else None
            if turn and turn.player == command.player:
                self._left |= turn.cards
            elif turn:
                self._turn = turn
                turn.rebase(self.match)
        elif isinstance(command, EnterTurn) and self.match.position.movers[0] in seen.sheets:  # they have begun already
            self._left |= {*(turn.cards if turn else ()), sheet_of(self.match.turns[-1].player)}
        else:
            self._left = {card for _, card in seen.cards}
        self._finding = self._judge(seen)

    @property
    def playing(self) -> bool:
        return self._seen is not None and not self.match.over and bool(self.match.start.systems)

    @property
    def _watching(self) -> bool:
        return True

    @property
    def _turn_begun(self) -> bool:
        return self._turn is not None

    @property
    def _player(self) -> str | None:
        position = self.match.position
        return (
            self._turn.player
            if self._turn
            else position.movers[0]
            if position.is_set_up and len(position.movers) == 1
            else None
        )

    def _status(self) -> Status:
        foul, turn = self._foul, self._turn
        offers: dict[type[MatchCommand], object] = {
            EnterTurn: self.match.position.is_set_up,
            AskHint: self._player,
            LetStand: foul and turn and foul.foul != "out_of_turn",
            GoOn: self._stranger and not turn,
        }
        return Status(
            (foul or self._finding).says if foul or not self._finding.foul else message("amai.checking"),
            turn.number if turn else len(self.match.turns) + 1,
            self._player,
            frozenset([Lamp.BLOCKED]) if foul else self._finding.lamps,
            foul=foul is not None,
            hint=self._hint,
            offers=self._offers(offers),
        )

    def see(self, sighting: Sighting | Unsure, t: float) -> list[Event]:
        self._t = t
        if isinstance(sighting, Unsure):
            self._lookout.lose_picture()
            self._breaks.lose_picture(t)
            return []
        before, self._seen = self._seen, sighting
        if before is None:
            self._left = self._left_before(sighting)
        self._take_in(before or sighting, sighting)
        self._just_back = self._lost_track if before is None else self._mind_breaks(sighting)
        self._lost_track |= self._just_back
        if sighting != before or self._just_back:
            self._left &= {card for _, card in sighting.cards}
            self._weigh(self._judge(sighting))
        self._just_back = False
        if self._lift and (places := self._lift.overlooked):
            self._overlook(self._lift.turn.number + 1, [self._lift.turn.player], places)
        finding = self._finding
        if finding.foul and finding != self._foul and self._is_sure(finding, sighting):
            # The turn's good cards may have gone home by now.
            counted = self._turn.reading.counted if self._turn and finding.foul != "out_of_turn" else {}
            cards = counted | {card: place for place, card in sighting.cards}
            self._foul, lying = finding, {"cards": [(place, *card) for card, place in cards.items()]}
            self._record(FoulCalled(t, self.status.turn or 0, finding.by, finding.foul, finding.says, lying))
        return self._recorded()

    def _take_in(self, before: Sighting, seen: Sighting) -> None:
        self._lookout.see(seen, self._t)
        self._breaks.see(seen, self._t)
        self._departures.see(before, seen)
        if self._lift:
            self._lift.see(before, seen)

    def _mind_breaks(self, seen: Sighting) -> bool:
        """Allows for the cards that a break may have hidden. Returns whether it may have hidden turns too."""
        pause, turn = self._breaks.current, self._turn
        if pause is None or not self.match.position.is_set_up or self.match.over:
            return False
        number = turn.number if turn else len(self.match.turns) + 1
        gap = hides_turns(pause, seen, turn)
        if gap and hides_a_round(pause, seen):
            self._overlook(number, self.match.position.players, set(PLACES))
            self._overlook(number + 1, self.match.position.players, set(PLACES))
        elif gap and turn and turn.player not in seen.sheets:  # its cards may go home before they are all seen
            self._overlook(number + 1, [turn.player], self._lookout.needed.since(pause.ended))
        return gap

    def _overlook(self, number: int, players: Sequence[str], places: set[str]) -> None:
        if self.match.overlook(number, players, places) and self._turn:
            self._turn.rebase(self.match)

    def _is_sure(self, finding: Finding, seen: Sighting) -> bool:
        """Whether the foul has lasted, and each place that it rests on has been seen again since."""
        sheets = {SHEET_PLACE, *(place for place, card in seen.cards if card.kind == SHEET)}
        # While a break is being caught up with, any place may yet show that turns were missed.
        return not self._breaks.current and self._lookout.confirms(
            self._suspected_at, if_needed=finding.places | sheets
        )

    def _left_before(self, first: Sighting) -> set[Card]:
        """Those that have counted, and were still on the bench when the table stopped."""
        turns = self.match.turns
        places = {Card(kind, number): place for past in turns for place, kind, number in past.play.shown}
        left = {card for place, card in first.cards if places.get(card) == place}
        for last in turns[-1:]:
            left |= {Card(kind, number) for place, kind, number in last.play.shown if place != LOST_PLACE}
            if last.source != "camera":  # which ends a turn only when its sheet has gone
                left.add(sheet_of(last.player))
        return left

    def _weigh(self, finding: Finding) -> None:
        if finding != self._finding:
            self._finding, self._suspected_at = finding, self._t
        if not finding.foul:
            self._mended()

    def _mended(self) -> None:
        if self._foul:
            self._record(FoulMended(self._t, self._turn.number if self._turn else len(self.match.turns) + 1))
        self._foul = None

    def _obey(self, command: MatchCommand) -> None:
        assert self._seen is not None
        self._foul = None
        if self._turn:
            self._accept(self._turn, source="let_stand")
        else:
            self._go_on()
        self._weigh(self._judge(self._seen))

    def _go_on(self) -> None:
        while self._stranger not in (movers := self.match.position.movers):
            notice = message("amai.notice.show_again", player=player_name(movers[0]))
            nothing = msgspec.to_builtins(Play())
            self._record(TurnPlayed(self._t, len(self.match.turns) + 1, movers[0], nothing, (notice,), "gap"))
        self._last = self._lift = None

    def _lying(self, seen: Sighting) -> Layout:
        return {card: place for place, card in seen.cards if card not in self._left}

    def _place_late_cards(self, lift: Lift, seen: Sighting) -> None:
        """They amend the lifted turn if they can. If not, they are the next player's, or else a foul or nobody's."""
        last, lying = lift.turn, {card: place for place, card in seen.cards}
        late = {card: at for card, at in lift.cards.items() if card not in last.cards}
        if not late or self._turn is last or len(self.match.turns) != last.number or self._lost_track:
            return
        follower = self._turn or BenchTurn(self.match, last.number + 1, self.match.position.movers[0])
        own = {card: at for card, at in lying.items() if card in follower.cards and card not in late}
        could_follow = len(follower.trying(own | late).wrong) <= len(follower.trying(own).wrong)
        amended = last.amended(lying, late)
        is_theirs = not lift.is_recent or bool(seen.sheets and seen.needed & set(late.values()))
        if could_follow and seen.sheets and not amended.reading.faults:  # it is a guess, which a later card may refute
            self._overlook(last.number + 2, [last.player, follower.player], set(late.values()))
        if not amended.reading.faults and not (could_follow and is_theirs and seen.sheets):
            self._note(amended, "camera")
            self._left |= late.keys()
            lift.turn, self._last = amended, amended if self._last else None
            if self._turn:
                self._turn.rebase(self.match)
        elif could_follow and (is_theirs or seen.sheets or SHEET_PLACE in self._lookout.needed.since()):
            lift.cards = {}
            self._left -= late.keys()
        elif self._last and not seen.sheets:
            self._left -= last.cards
            last.reopen(lying)
            self._turn, self._last = last, None
        else:
            self._left |= late.keys()

    def _judge(self, seen: Sighting) -> Finding:
        if self._lift and not self.match.over:
            self._place_late_cards(self._lift, seen)
        lying, position, self._stranger = self._lying(seen), self.match.position, None
        sheets = [player for player in seen.sheets if sheet_of(player) in lying]
        systems = [card for card in lying if card.kind == SYSTEM]
        if self.match.over:
            return Finding(words(""))
        if not position.is_set_up or (systems and not self.match.turns and not (self._turn and self._turn.cards)):
            self._turn = None
            return self._set_up(sheets, systems)
        sheets = [player for player in sheets if player in position.players]
        if self._turn is None and (finding := self._open(seen, sheets, lying)):
            return finding
        assert self._turn is not None
        return self._follow(self._turn, sheets, self._lying(seen)) or self._judge(seen)

    def _set_up(self, sheets: list[str], systems: list[Card]) -> Finding:
        position = self.match.position
        if len(sheets) == len(systems) == 1 and (player := sheets[0]) in position.players:
            if refusal := refused_system(position, player, systems[0].number):
                return refusal
            system, name = position.content.systems[systems[0].number], player_name(player)
            self._record(Prepared(self._t, {"systems": {player: system.number}}))
            self._left |= {sheet_of(player), systems[0]}
            says = message("amai.system.shown", player=name, title=words(system.title), idea=words(system.idea))
            return Finding(says, frozenset([Lamp.OK]))
        if len(sheets) > 1 or len(systems) > 1:
            return Finding(message("amai.system.one"))
        waiting = [
            player
            for player in (*sheets, *position.players)
            if player in position.players and player not in position.works
        ]
        return Finding(message("amai.system.show", player=player_name((waiting or position.players)[0])))

    def _open(self, seen: Sighting, sheets: list[str], lying: Layout) -> Finding | None:
        """Begins the turn of the player whose sheet lies there, or says why not."""
        position, last, turns = self.match.position, self._last, self.match.turns
        if mover := next((player for player in sheets if player in position.movers), None):
            self._turn, self._last, self._lost_track = BenchTurn(self.match, len(turns) + 1, mover), None, False
            return None
        if not sheets:
            return self._invite(lying)
        if last and sheets == [last.player] and (not self._lost_track or last.cards & self._left):
            self._left -= last.cards
            last.reopen({card: place for place, card in seen.cards})
            self._turn, self._last, self._lift = last, None, None
            return None
        self._stranger = sheets[0]
        if self._lost_track and any(card.kind != SHEET for card in lying):
            self._go_on()
            return self._open(seen, sheets, lying)
        if self._lost_track:
            return Finding(message("amai.missed"))
        if not turns:  # they may be about to show another AI system
            return out_of_turn(sheets[0], position.movers, sure=any(card.kind != SHEET for card in lying))
        # A turn that a grown-up has settled cannot be amended, but it is no foul to try.
        return out_of_turn(sheets[0], position.movers, sure=turns[-1].player != sheets[0])

    def _invite(self, lying: Layout) -> Finding:
        movers, lamps = self.match.position.movers, frozenset([Lamp.OK] * bool(self.match.turns))
        if len(movers) > 1:
            return Finding(message("amai.who_starts", players=tuple(map(player_name, movers))))
        key = "amai.sheet_first" if lying else "amai.tidy" if self._left else "amai.turn"
        return Finding(message(key, player=player_name(movers[0])), lamps)

    def _follow(self, turn: BenchTurn, sheets: list[str], lying: Layout) -> Finding | None:
        """None once the turn is accepted."""
        sheet_down, others = turn.player in sheets, [player for player in sheets if player != turn.player]
        turn.interrupted |= self._just_back
        if sheet_down and others:  # nobody can tell yet whose the new cards are
            self._crowded = set(lying)
            if others == [self.match.position.after_whom(turn.player)] or not self.match.turns:
                return Finding(message("amai.lift", player=player_name(turn.player)))
            return out_of_turn(others[-1], (turn.player,), sure=not self._lost_track)
        if not sheet_down and (gone_with_it := self._departures.pop(turn)):
            turn.watch(turn.layout | gone_with_it, sheet_down=True)
        turn.watch(self._share(turn, others[0], lying) if others else lying, sheet_down=sheet_down)
        self._crowded = set()
        reading = turn.reading
        if not sheet_down and self._missed_some_of(turn, lying):
            self._accept(turn, "gap")
            return None
        wrong = [(card, objection) for card, objection in reading.wrong.items() if card in lying]
        complete = not reading.position.works[turn.player].wanted
        if not reading.owed and (complete or not (wrong or sheet_down)):
            self._accept(turn)
            return None
        if wrong:
            card, (code, why) = wrong[0]
            says = in_turn(why, message("amai.take_back", card=card_name(card.kind)))
            accused = not sheet_down and code != "wrong_place"
            places = {lying[card], *([EVENT_PLACE] if code in ABOUT_EVENTS else [])}
            return Finding(says, frozenset([Lamp.BLOCKED]), code if accused else None, turn.player, frozenset(places))
        if reading.owed and (not sheet_down or turn.layout):
            code, why = reading.owed[0]
            return Finding(why, foul=code if others else None, by=turn.player, places=frozenset([LOST_PLACE]))
        return advice(turn)

    def _share(self, turn: BenchTurn, follower: str, lying: Layout) -> Layout:
        """The turn's own cards. Those that come with the next sheet are the next player's, unless they mend it."""
        paying = bool(turn.reading.owed) or not any(card.kind == EVENT and card not in turn.cards for card in lying)
        own = {card: at for card, at in lying.items() if card in turn.cards or (at == LOST_PLACE and paying)}
        # What was laid while both sheets lay there belongs to whoever can have played it.
        # So does what turns up in a place that has been covered since before the next sheet came.
        unclear = self._crowded | {
            card for card, at in lying.items() if at in self._lookout.needed.since(self._t - LAG)
        }
        disputed = {card: at for card, at in lying.items() if card in unclear - own.keys() and card.kind != SHEET}
        if disputed:
            mine = turn.trying(own | disputed).faults - turn.trying(own).faults
            theirs = BenchTurn(self.match, turn.number, follower).trying(disputed).faults
            if mine < theirs or (mine == theirs and not turn.layout):
                return own | disputed
            turn.may_have_built(own | disputed)
        return own

    def _missed_some_of(self, turn: BenchTurn, lying: Layout) -> bool:
        """Whether the turn has ended out of sight, or its losses cannot be followed for an Event that was not seen."""
        reading = turn.reading
        if self._just_back and (reading.faults or not turn.layout.keys() & lying.keys()):
            return True
        if not turn.interrupted:
            return False
        wrong = {card: code for card, (code, _) in reading.wrong.items() if card in lying}
        about_events = any(lying[card] == LOST_PLACE or code in ABOUT_EVENTS for card, code in wrong.items())
        return about_events or bool(reading.owed) or bool(wrong and turn.number == 1)

    def _accept(self, turn: BenchTurn, source: str = "camera") -> None:
        self._mended()
        self._note(turn, source)
        self._turn, self._last = None, turn if source == "camera" else None
        if not (self._last and self._lift and self._lift.turn is turn):
            self._lift = Lift(turn, self._lookout) if self._last else None
        assert self._seen is not None
        done = {*turn.cards, sheet_of(turn.player)}
        self._left |= {card for place, card in self._seen.cards if card in done or turn.leftovers.get(card) == place}

    def _note(self, turn: BenchTurn, source: str) -> None:
        play, counted = turn.play(as_it_stands=source == "let_stand"), self.match.before(turn.number).works
        recounts = {player: work for player, work in turn.reading.before.works.items() if work != counted[player]}
        for player, work in recounts.items():
            self._record(Prepared(self._t, msgspec.to_builtins(Recount.of(turn.number, player, work))))
        if play != turn.accepted or recounts or source != "camera":
            notices = tuple(turn.notices(play))
            self._record(TurnPlayed(self._t, turn.number, turn.player, msgspec.to_builtins(play), notices, source))
        turn.accepted = play

    def view(self, voice: Voice) -> Json:
        position = self._turn.reading.position if self._turn else self.match.position
        return match_view(position.without(self.match.left), (), voice)
