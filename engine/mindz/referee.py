"""The referee of a race, turn by turn: roll, lay, move, verdict, amend, mend. docs/playing.md tells it in words."""

from dataclasses import replace

import msgspec

from engine.commands import GoOn, LetStand, MatchCommand
from engine.events import Json, TurnPlayed
from engine.messages import Message, Voice, message
from engine.mindz.advice import advise, lamps
from engine.mindz.cards import Card
from engine.mindz.computer import as_play, to_do
from engine.mindz.findings import Finding, Foul, Wait
from engine.mindz.fits import fits, on_the_move
from engine.mindz.fouls import diagnose, disturbed, missing
from engine.mindz.hints import Hint, hints_for
from engine.mindz.match import Play
from engine.mindz.overrule import as_it_stands, can_go_on, missed_turns, seen_ending
from engine.mindz.position import Position
from engine.mindz.seat import Move
from engine.mindz.sighting import Sighting
from engine.mindz.strays import stands, strays
from engine.mindz.turn import Turn
from engine.mindz.umpire import Umpire
from engine.mindz.view import dealt_view
from engine.mindz.words import bot_name, card_names

TIME_TO_READ = 3.0  # seconds that a computer's turn is shown for, when it leaves every piece where it is
UNSEEN_TURN = 8.0  # seconds without a view, in which a whole turn may have been played
GOING_ON = 1.0  # seconds that the next player's cards lie after a missed turn, before the table goes on by itself


class RaceReferee(Umpire):
    def _begin(self) -> None:
        self._turn = Turn(len(self.match.turns) + 1, self.match.position)
        self._last: Turn | None = None  # it can be amended until the pieces are seen right at the next first card
        self._settled = False
        self._replaced: list[Play] = []  # the last turn's earlier endings
        self._left_lying: set[Card] = set()
        self._too_eager: set[str] = set()  # who moved their Bot while their cards lay out of turn
        self._lost_track = False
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
        if self._seen and (self._foul or self._lost_track) and can_go_on(self.match.position, self._seen):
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
            play = as_play(move, self.match.computers[me].player.name)
            self._mended()
            self._record(TurnPlayed(self._t, self._turn.number, me, msgspec.to_builtins(play)))
            self._turn, self._last = Turn(self._turn.number + 1, self.match.position), None
            self._lost_track = False
            self._unchanged_since = self._t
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

    def _judge(self, seen: Sighting) -> Finding:
        """Nobody is accused of what a turn that the camera missed would explain."""
        self._lost_track |= self._blind_for >= UNSEEN_TURN and len(self._hands_at_work(seen)) > 1
        finding = self._follow(seen)
        if not isinstance(finding, Foul):
            return finding
        turn, finding = self._turn, self._charged(finding, seen)
        if finding.code == "out_of_turn" and finding.player == turn.position.next_player and not turn.drawn:
            self._lost_track |= turn.player not in self.match.computers and self._has_set_off(seen)
        if not self._lost_track:
            return finding
        if self._ready_player(seen) and can_go_on(self.match.position, seen) and self._has_lasted(GOING_ON):
            self._go_on(seen)
            return self._result() if self.match.position.over else self._follow(seen)
        return Wait(message("wait.missed"))

    def _charged(self, foul: Foul, seen: Sighting) -> Foul:
        """A Bot that its own player moved out of turn is not the foul of whoever plays before or after."""
        if foul.code == "out_of_turn" and seen.bots.get(foul.player) != self._seen_before.bots.get(foul.player):
            self._too_eager.add(foul.player)
        eager = next((colour for colour in self._too_eager if seen.bots.get(colour) == foul.origin), None)
        return replace(foul, player=eager) if eager and foul.code == "other_bot" else foul

    def _hands_at_work(self, seen: Sighting) -> set[str]:
        """The players whose cards or Bot have changed since the sighting before, other than by a shot."""
        before, start = self._seen_before, self.match.start.board.start
        moved = {colour for colour, at in seen.bots.items() if at not in (before.bots.get(colour, at), start[colour])}
        return moved | {card.colour for card in seen.cards if card not in before.cards}

    def _has_set_off(self, seen: Sighting) -> bool:
        return seen.bots.get(self._turn.player) not in (None, self._turn.position.bots[self._turn.player])

    def _ready_player(self, seen: Sighting) -> str | None:
        """The one player whose new cards lie in the tray."""
        colours = {card.colour for card in seen.cards if card not in (*self._left_lying, *self._turn.drawn)}
        return colours.pop() if len(colours) == 1 and colours <= set(self.match.position.racing) else None

    def _go_on(self, seen: Sighting) -> None:
        ready, old = self._ready_player(seen), {*self._left_lying, *self._turn.drawn}
        self._mended()
        for player, play in missed_turns(self.match.position, seen, ready):
            self._record(
                TurnPlayed(self._t, len(self.match.turns) + 1, player, msgspec.to_builtins(play), source="gap")
            )
        self._begin()
        self._left_lying = old

    def _follow(self, seen: Sighting) -> Finding:
        self._left_lying &= set(seen.cards)
        cards = self._reopen([card for card in seen.cards if card not in self._left_lying], seen)
        if move := self._computer_move():
            return self._play_for_computer(move, seen, cards)
        own = [card for card in cards if card.colour == self._turn.player]
        others = [card for card in cards if card.colour != self._turn.player]
        if not self._settled and (unsettled := self._settle(seen, own)) and (own or self._turn.begun or not others):
            self._turn.watch(own, seen)
            return unsettled
        turn, upcoming = self._turn, self._turn.position.next_player
        objection = turn.watch(own, seen)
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
        for play in reversed(self._replaced) if last else ():
            assert last is not None
            position = play.leads_to(last.position)
            if position.player == turn.player and position.bots[turn.player] != now.bots[turn.player]:
                turn.rebase(position)
                if fits(turn, seen):
                    self._amend(last, play)
                    return True
                turn.rebase(now)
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
        self._lost_track = False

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
