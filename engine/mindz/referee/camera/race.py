"""The referee of a race, turn by turn: roll, lay, move, verdict, amend, mend. docs/playing.md tells it in words."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from engine.breaks import Breaks
from engine.commands import GoOn, LetStand, MatchCommand
from engine.events import Event, Json, MatchStarted, TurnPlayed
from engine.i18n.messages import Message, Voice, message
from engine.lookout import LAG
from engine.mindz.match.history import Play
from engine.mindz.players.hints import Hint, hints_for
from engine.mindz.players.seat import Move
from engine.mindz.referee.camera.advice import advise, lamps
from engine.mindz.referee.camera.base import CameraReferee
from engine.mindz.referee.camera.computer import as_play, to_do
from engine.mindz.referee.camera.findings import Finding, Foul, Wait
from engine.mindz.referee.camera.fits import fits, on_the_move
from engine.mindz.referee.camera.fouls import diagnose, disturbed, missing
from engine.mindz.referee.camera.gaps import (
    Track,
    deeds,
    earlier_gap_explains,
    hides_cards,
    hides_turns,
    missed_cards_explain,
    others_at_work,
)
from engine.mindz.referee.camera.grounds import grounds_of_ending, grounds_of_foul
from engine.mindz.referee.camera.overrule import as_it_stands, before_setting_off, can_go_on, missed_turns, seen_ending
from engine.mindz.referee.camera.strays import stands, strays
from engine.mindz.referee.camera.turn import COME_AND_GO, Turn
from engine.mindz.rules.cards import SHOOT, Card
from engine.mindz.rules.endings import Ending
from engine.mindz.rules.names import bot_name, card_names
from engine.mindz.rules.position import Position
from engine.mindz.sighting import CARD_PLACES, Sighting
from engine.mindz.view import dealt_view

TIME_TO_READ = 3.0  # seconds that a computer's turn is shown for, when it leaves every piece where it is
GOING_ON = 1.0  # seconds that the next player's cards lie after a missed turn, before the table goes on by itself
HOME_UNSEEN = 5.0  # seconds that a Bot stands on its END after a missed turn, as no card may follow
MISSED = message("wait.missed")


class RaceReferee(CameraReferee):
    def __init__(self, started: MatchStarted, past: Sequence[Event] = ()) -> None:
        self._track = Track()
        super().__init__(started, past)
        self._breaks = Breaks(self._lookout, deeds, CARD_PLACES)

    def _begin(self) -> None:
        self._turn = Turn(len(self.match.turns) + 1, self.match.position)
        self._last: Turn | None = None  # it can be amended until the pieces are seen right at the next first card
        self._settled = False
        self._replaced: list[Play] = []  # the last turn's earlier endings
        self._left_lying: set[Card] = set()
        self._too_eager: set[str] = set()  # who moved their Bot while their cards lay out of turn
        self._unchecked: set[str] = set()  # the circles on which the last turn's ending has yet to be seen
        self._dealt: tuple[Position, Move] | None = None

    @property
    def _turn_number(self) -> int:
        return self._turn.number

    @property
    def _turn_begun(self) -> bool:
        return self._turn.begun

    def _foul_turn(self, foul: Foul) -> int:
        about_last = foul.about_pieces and not self._settled
        return max(1, self._turn.number - about_last)

    @property
    def _player(self) -> str:
        return self._turn.player

    @property
    def _hint_topic(self) -> object:
        turn = self._turn
        return turn.drawn and not turn.lacks() and (turn, turn.kinds, turn.position)

    def _hint_steps(self) -> list[Hint]:
        return hints_for(self._turn.position, self._turn.kinds)

    def _offers(self) -> set[type[MatchCommand]]:
        offers = super()._offers()
        if self._seen and (self._foul or self._finding.says == MISSED) and can_go_on(self.match.position, self._seen):
            offers.add(GoOn)
            can_amend = self.match.turns and len(self.match.turns) not in self.match.left.values()
            if self._foul and self._foul.about_pieces and (self._settled or can_amend):
                offers.add(LetStand)
        return offers

    def view(self, voice: Voice) -> Json:
        move = self._computer_move() if self.playing else None
        return super().view(voice) | {"dealt": move and dealt_view(move, voice)}

    def _computer_move(self) -> Move | None:
        position, seat = self._turn.position, self.match.computers.get(self._turn.player)
        if seat is None:
            return None
        if self._dealt is None or self._dealt[0] is not position:
            nth = sum(turn.before.player == seat.colour for turn in self.match.turns)
            self._dealt = (position, seat.move(position, nth))
        return self._dealt[1]

    def _play_for_computer(self, move: Move, seen: Sighting, cards: list[Card]) -> Finding:
        """Moving its pieces wrongly is nobody's foul. The last turn stays open to change until they are moved."""
        me, upcoming = self._turn.player, move.after.player
        cards = [card for card in cards if card.colour != me]
        follows = [card for card in cards if card.colour == upcoming]
        wait = to_do(move, seen, on_the_move(move.after, upcoming, follows, seen) if follows else ())
        if wait is None and (follows or not stands(move.position, seen) or self._has_lasted(TIME_TO_READ)):
            play = as_play(move, self.match.computers[me].strategy.name)
            self._mended()
            self._record(TurnPlayed(self._t, self._turn.number, me, msgspec.to_builtins(play)))
            self._turn, self._last = Turn(self._turn.number + 1, self.match.position), None
            self._timers_from = self._t
            return self._result() if self.match.position.over else self._follow(seen)
        shot_home = move.ending.shot and seen.bots.get(move.ending.shot) == move.after.bots[move.ending.shot]
        position = self._turn.position
        if not shot_home and not stands(position, seen, moving=(me,)):
            self._settle(seen, [])
            if self._turn.position is not position:
                return self._follow(seen)
        if cards:
            return self._out_of_turn(cards[0])
        return wait or Wait(message("computer.stays", bot=bot_name(me), cards=card_names(move.hand)))

    def _lose_picture(self) -> None:
        super()._lose_picture()
        self._breaks.lose_picture(self._t)

    def _take_in(self, seen: Sighting) -> None:
        super()._take_in(seen)
        self._breaks.see(seen, self._t)
        if self._ready and (pause := self._breaks.current):
            if hides_turns(pause, seen, self._turn):
                self._track.lose(self._t)
                self._last = None  # its Bot may have had another turn since
            if hides_cards(pause, seen, self._turn):
                self._turn.miss_some()
        unseen_tray = (
            self._lookout.changed_at == self._t
            and self._lookout.needed.since(self._t - COME_AND_GO) & self._tray.places
        )
        if self._ready and unseen_tray and others_at_work(self._seen_before, seen, self._turn):
            self._track.lose(self._t)

    def _is_sure(self, foul: Foul, seen: Sighting) -> bool:
        if self._breaks.current:  # a place that has yet to catch up may show that turns were missed
            return False
        return self._lookout.confirms(self._suspected_at, grounds_of_foul(foul, self._turn, seen), self._tray.places)

    def _evidence(self, foul: Foul, seen: Sighting) -> Sighting:
        """Most fouls are called once their turn's cards have left the tray."""
        turn = self._turn
        if foul.code == "out_of_turn":
            return seen
        if self._foul_turn(foul) < turn.number:
            past = self.match.turns[-1]
            cards = tuple(Card(past.before.player, kind) for kind in past.play.cards)
            return replace(seen, cards=cards, die=past.play.die)
        if foul.about_pieces:
            return replace(seen, cards=tuple(turn.cards), die=turn.roll.face(len(turn.drawn)))
        return replace(seen, cards=(*(card for card in turn.drawn if card not in seen.cards), *seen.cards))

    def _judge(self, seen: Sighting) -> Finding:
        """Nobody is accused of what a turn that the camera missed would explain."""
        track = self._track
        if self._played_on_unjudged(seen):
            track.lose(self._t)
        finding = self._follow(seen)
        if self.match.over:
            return finding
        if isinstance(finding, Foul):
            finding = self._charged(finding, seen)
            if not track.is_lost and self._may_have_missed(finding, seen):
                track.lose(self._t)
        return self._find_place(finding, seen) if track.is_lost else finding

    def _played_on_unjudged(self, seen: Sighting) -> bool:
        """Whether the next player's cards have come and gone while a hidden piece held up the verdict."""
        turn = self._turn
        if self._foul or self._lookout.changed_at < self._t or not turn.drawn:
            return False
        lay = [card for card in self._seen_before.cards if card not in self._left_lying]
        gone = {card.colour for card in lay if card not in seen.cards}
        return bool(gone) and all(card.colour != turn.player for card in lay)

    def _may_have_missed(self, foul: Foul, seen: Sighting) -> bool:
        turn, upcoming = self._turn, self._turn.position.next_player
        if foul.code == "out_of_turn" and not turn.drawn:
            return turn.player not in self.match.computers and self._has_set_off(seen)
        if not self._settled:
            return False
        follows = [card for card in seen.cards if card.colour == upcoming != turn.player]
        moving = on_the_move(turn.position, upcoming, follows, seen) if follows else ()
        if turn.player in moving and foul.about_pieces and not self._foul:  # it was shot before its move was seen
            return True
        after_a_gap = self._track.was_ever_lost or any(past.source == "gap" for past in self.match.turns)
        return missed_cards_explain(foul, turn, seen) or (
            after_a_gap and earlier_gap_explains(foul, turn, seen, self.match, moving)
        )

    def _find_place(self, finding: Finding, seen: Sighting) -> Finding:
        """Goes on from the pieces as they stand, once it is plain whose turn has begun."""
        position, cards = self.match.position, self._ready_cards(seen)
        if not (isinstance(finding, Foul) or (cards and cards[0].colour != self._turn.player)):
            return finding
        if not can_go_on(position, seen):
            lifted = [colour for colour in position.racing if colour not in seen.bots]
            return missing(lifted[0]) if lifted else Wait(MISSED)
        came_at, circles = self._tray.came_at(cards), position.board.circles
        if cards and came_at > self._track.went_on_at:
            self._timing = not self._lookout.has_seen(came_at + GOING_ON, if_needed=circles)
        elif seen.cards or not (
            home := {seen.bots[c] for c in position.racing if seen.bots[c] == position.board.end[c]}
        ):
            return Wait(MISSED)
        else:
            self._has_lasted(HOME_UNSEEN, home)
        if self._timing:
            return Wait(MISSED)
        self._go_on(seen)
        return self._result() if self.match.position.over else self._judge(seen)

    def _charged(self, foul: Foul, seen: Sighting) -> Foul:
        """A Bot that its own player moved out of turn is not the foul of whoever plays before or after."""
        if foul.code == "out_of_turn" and seen.bots.get(foul.player) != self._seen_before.bots.get(foul.player):
            self._too_eager.add(foul.player)
        eager = next((colour for colour in self._too_eager if seen.bots.get(colour) == foul.origin), None)
        return replace(foul, player=eager) if eager and foul.code == "other_bot" else foul

    def _has_set_off(self, seen: Sighting) -> bool:
        return seen.bots.get(self._turn.player) not in (None, self._turn.position.bots[self._turn.player])

    def _old_cards(self, seen: Sighting) -> set[Card]:
        """Those of a turn that is over, if turns were missed."""
        return self._left_lying | {card for card in seen.cards if self._settled and card in self._turn.drawn}

    def _ready_cards(self, seen: Sighting) -> list[Card]:
        """The cards that begin a new turn, if they are all one player's."""
        turn, old = self._turn, self._old_cards(seen)
        cards = [card for card in seen.cards if card not in old]
        colours = {card.colour for card in cards}
        if colours == {turn.player} and self._settled and (not turn.drawn or old - self._left_lying):
            return []  # they are more of the turn in play
        return cards if len(colours) == 1 and colours <= set(self.match.position.racing) else []

    def _go_on(self, seen: Sighting) -> None:
        cards, old, position = self._ready_cards(seen), self._old_cards(seen), self.match.position
        ready, table = cards[0].colour if cards else None, seen
        if ready:
            then = self._tray.seen_with(cards)
            shoots = any(card.kind == SHOOT for card in cards) and then.hidden.isdisjoint(then.bots.values())
            table = before_setting_off(seen, then, ready, shoots=shoots)
            if not can_go_on(position, table) or table.bots[ready] == position.board.end[ready]:
                table = before_setting_off(seen, position, ready, shoots=False)
            table = table if can_go_on(position, table) else seen
        self._mended()
        for player, play in missed_turns(position, table, ready):
            self._record_gap(len(self.match.turns) + 1, player, play)
        self._begin()
        self._left_lying, self._track.went_on_at = old, self._t
        if ready and self.match.turns[-1].play.stands:  # their Bot may have set off before their cards were seen
            past, unmoved = self.match.turns[-1], before_setting_off(table, position, ready, shoots=False)
            if past.before.player != ready and can_go_on(self.match.position, unmoved):
                self._replaced = [as_it_stands(past.play, past.before, unmoved, ())]

    def _record_gap(self, number: int, player: str, play: Play) -> None:
        self._record(TurnPlayed(self._t, number, player, msgspec.to_builtins(play), source="gap"))

    def _follow(self, seen: Sighting) -> Finding:
        self._left_lying &= set(seen.cards)
        cards = self._reopen([card for card in seen.cards if card not in self._left_lying], seen)
        if move := self._computer_move():
            return self._play_for_computer(move, seen, cards)
        own = [card for card in cards if card.colour == self._turn.player]
        others = [card for card in cards if card.colour != self._turn.player]
        if self._settled:
            self._amend_late(seen, own)
        if not self._settled and (unsettled := self._settle(seen, own)) and (own or self._turn.begun or not others):
            self._watch(own, seen)
            return unsettled
        turn, upcoming = self._turn, self._turn.position.next_player
        objection = self._watch(own, seen)
        if not turn.begun:
            return self._out_of_turn(others[0]) if others else self._invite(seen)
        self._settled = True
        follows = [card for card in others if card.colour == upcoming]
        if objection and upcoming == turn.player and turn.stood and turn.has_moved(turn.stood):
            # A player who is also the next one: a card too many for this turn is the first of their next.
            follows, objection = turn.new(own), None if turn.new(own) else objection
            own = [card for card in own if card not in follows]
        moving = on_the_move(turn.position, upcoming, follows, seen) if follows or turn.next_has_begun else ()
        endings = fits(turn, seen, moving)
        ending, whole = endings[0] if endings else None, not (objection or turn.lacks())
        if ending and (ending.finished or (whole and (not own or (follows and turn.has_moved(ending))))):
            if not (ending.finished or self._has_seen_end(ending, seen, follows if own else [])):
                return Wait(message("wait.hidden", bot=bot_name(turn.player)), piece_missing=True)
            self._accept(turn, turn.play(ending), reminder=bool(own and not ending.finished))
            self._replaced = [turn.play(other) for other in endings[1:] if moving]
            self._left_lying |= set(own)
            return self._invite(seen) if self.match.position.over else self._follow(seen)
        if objection:
            return objection
        if not follows:
            turn.stood = ending if whole else None
        if stranger := next((card for card in others if card not in follows or not turn.drawn), None):
            return self._out_of_turn(stranger)
        if own and follows:
            lifted = [colour for colour in turn.position.racing if colour not in (*seen.bots, *moving)]
            return missing(lifted[0]) if lifted else self._out_of_turn(follows[0])
        self._lamps = lamps(turn.position, seen, ok=bool(ending and whole), shoot_laid=turn.shoot_laid)
        if own:
            turn.is_overdue = False
            return advise(turn, seen, ending)
        if follows:
            turn.is_overdue = turn.next_has_begun = True
        return self._verdict(seen, moving)

    def _watch(self, own: list[Card], seen: Sighting) -> Foul | None:
        turn, track = self._turn, self._track
        came_at = min(turn.began_at, self._tray.came_at(own))
        # After a gap the pieces stand as the match has them whatever was missed, so that shows nothing.
        if own and track.is_lost and track.went_on_at < track.lost_at:
            unseen = self._lookout.needed.since(track.lost_at) & turn.position.board.circles
            if not unseen and stands(turn.position, seen):
                track.find(came_at)
        if own and not turn.begun and came_at <= track.lost_at:
            turn.roll.trust()  # these cards may have lain there for long, and the next player may have rolled
        return turn.watch(own, seen, self._tray)

    def _has_seen_end(self, ending: Ending, seen: Sighting, follows: list[Card]) -> bool:
        """Whether the pieces that stayed have been seen to, as have the mover's cards if others have joined them."""
        if follows and not self._lookout.confirms(self._tray.came_at(follows), if_needed=self._tray.places):
            return False
        return not grounds_of_ending(ending, self._turn, seen) & self._lookout.hidden.since(self._tray.changed_at)

    def _amend_late(self, seen: Sighting, own: list[Card]) -> None:
        """A move that shows only after the next player's first card still belongs to the last turn."""
        turn, last = self._turn, self._last
        if not (self._unchecked and last and last.accepted and not last.accepted.finished):
            return
        moving = on_the_move(turn.position, turn.player, turn.cards + own, seen)
        changed = {stray.belongs for stray in strays(self.match.position, seen, moving=moving)}
        if changed & self._unchecked and last.player not in moving and (endings := fits(last, seen, moving)):
            self._replaced.append(last.accepted)
            self._amend(last, last.play(endings[0]))
        elif self._t >= (moment := max(turn.began_at, self._timers_from) + LAG):
            self._unchecked &= changed | self._lookout.hidden.since(moment)

    def _reopen(self, cards: list[Card], seen: Sighting) -> list[Card]:
        """Cards from the player who has just ended amend their turn, if they can be part of it."""
        last = self._last
        if last is None or last.accepted is None or self._turn.begun or last.player == self._turn.player:
            return cards
        theirs = [card for card in cards if card.colour == last.player]
        if not theirs or last.objection(theirs):
            return cards
        if last.accepted.finished or last.accepted.stands:  # nothing can change such a turn
            self._left_lying |= set(theirs)
            return [card for card in cards if card not in theirs]
        set_off = self._has_set_off(seen)
        if set_off and (last.new(theirs) or self._turn.player in self.match.computers):  # a turn lies in between
            return cards
        last.next_has_begun, last.is_overdue = set_off, False
        self._turn, self._last, self._settled = last, None, True
        return cards

    def _settle(self, seen: Sighting, first_cards: list[Card]) -> Finding | None:
        """Between turns, another legal ending amends the last turn. Any other change must be put back."""
        position, last, mover = self.match.position, self._last, self._turn.player
        begun = bool(first_cards) or self._turn.begun
        moving = on_the_move(position, mover, first_cards, seen)
        if stands(position, seen, moving=moving if begun else ()):
            return None
        out_of_place = list(strays(position, seen, moving=moving))
        if last and last.accepted and not (last.accepted.finished or last.lacks()):
            early = tuple(colour for colour in moving if colour != last.player) if out_of_place else ()
            # A Bot that was shot, and sets off to where it stood, has not undone the shot.
            endings = [] if last.accepted.shot == mover and not out_of_place else fits(last, seen, early)
            if endings:
                self._replaced.append(last.accepted)
                self._amend(last, last.play(endings[0]))
                return None
        if not out_of_place:
            return None
        stray = min(out_of_place, key=lambda stray: stray.seen_at is None)
        if not self.match.turns and not begun and not stray.is_bot and (placing := self._misplacement(seen)):
            return placing
        if stray.seen_at is None:  # it is asked for again at the verdict
            lifted = missing(stray.colour) if stray.is_bot else Wait(stray.way_back(), stray.marks, piece_missing=True)
            return None if begun and not self._foul else lifted
        if begun and stray.colour not in self.match.computers:
            return disturbed(last, position, stray, seen)
        return Wait(stray.way_back(), stray.marks, origin=stray.seen_at)

    def _verdict(self, seen: Sighting, moving: tuple[str, ...]) -> Finding:
        """The mover's cards are gone, and the pieces stand in no legal ending."""
        turn = self._turn
        lacks = turn.lacks()
        if lacks is None and self._set_off_early(seen):
            return self._follow(seen)
        finding = lacks or diagnose(turn, seen, tuple(colour for colour in moving if colour != turn.player))
        if isinstance(finding, Wait) and finding.becomes and turn.is_overdue:
            return Foul(finding.becomes, turn.player, finding.says, finding.marks, origin=finding.origin)
        return finding

    def _set_off_early(self, seen: Sighting) -> bool:
        """The mover's Bot setting off may have been misread as part of the last turn. Then its other ending holds."""
        turn, last, now = self._turn, self._last, self._turn.position
        for play in reversed(self._replaced) if len(self.match.turns) == turn.number - 1 else ():
            past = self.match.turns[-1]
            position = play.leads_to(last.position if last else past.before)
            moved = position.player == turn.player and position.bots[turn.player] != now.bots[turn.player]
            if moved and (last or past.source == "gap"):
                turn.rebase(position)
                if not fits(turn, seen):
                    turn.rebase(now)
                    continue
                if last:
                    self._amend(last, play)
                else:
                    self._record_gap(turn.number - 1, past.before.player, play)
                return True
        return False

    def _invite(self, seen: Sighting) -> Wait:
        if self.match.turns and self._ready:
            self._lamps = lamps(self.match.turns[-1].before, seen, ok=True)
        bot = bot_name(self._turn.player)
        if self._left_lying:
            return Wait(message("wait.tidy", bot=bot, other=bot_name(min(self._left_lying).colour)))
        return Wait(message("wait.turn", bot=bot))

    def _out_of_turn(self, card: Card) -> Foul:
        key = "foul.out_of_turn.unfinished" if self._turn.drawn else "foul.out_of_turn"
        says = message(key, bot=bot_name(card.colour), mover=bot_name(self._turn.player))
        return Foul("out_of_turn", card.colour, says, about_pieces=False)

    def _let_stand(self, seen: Sighting) -> None:
        turn = self._turn
        if self._settled:
            play = turn.play(seen_ending(turn.position, seen, may_have_shot=turn.shoot_laid))
            moving = (turn.position.next_player,) if turn.is_overdue else ()
            self._accept(turn, as_it_stands(play, turn.position, seen, moving), source="let_stand")
            self._left_lying |= {card for card in seen.cards if card.colour == turn.player}
            return
        # A piece was moved after the last turn, which now ends with it there.
        past = self.match.turns[-1]
        play = past.play
        if not play.finished and past.before.player != turn.player:
            at = seen.bots[past.before.player]
            play = msgspec.structs.replace(play, bot=at, order=play.order if at == play.bot else ())
        play = as_it_stands(play, past.before, seen, (turn.player,))
        self._record(
            TurnPlayed(self._t, turn.number - 1, past.before.player, msgspec.to_builtins(play), source="let_stand")
        )
        self._last = None
        turn.rebase(self.match.position)

    def _accept(self, turn: Turn, play: Play, *, reminder: bool = False, source: str = "camera") -> None:
        self._note(turn, play, [message("notice.cards_left", bot=bot_name(turn.player))] * reminder, source)
        self._turn = Turn(turn.number + 1, self.match.position)
        self._last, self._settled, self._replaced, self._too_eager = turn, False, [], set()
        position, self._timers_from = self.match.position, self._t
        self._unchecked = set(position.bots.values()).union(*position.tokens.values())
        if self._seen and stands(position, self._seen):  # and not only if the next player has moved since
            self._track.find(turn.began_at)

    def _amend(self, last: Turn, play: Play) -> None:
        self._note(last, play, [], "camera")
        if self.match.position.player == self._turn.player:
            self._turn.rebase(self.match.position)
        else:
            self._turn = Turn(last.number + 1, self.match.position)

    def _note(self, turn: Turn, play: Play, notices: list[Message], source: str) -> None:
        self._mended()
        if play == turn.accepted:
            return
        notices = turn.notices(play.ending) + notices
        if early := self.match.early_cards(turn.number, turn.player, turn.drawn):
            notices.append(message("notice.early_card", bot=bot_name(turn.player), cards=card_names(early)))
        turn.accepted = play
        self._record(TurnPlayed(self._t, turn.number, turn.player, msgspec.to_builtins(play), tuple(notices), source))
