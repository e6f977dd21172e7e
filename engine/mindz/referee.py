"""The referee of a race, turn by turn: roll, lay, move, verdict, amend, mend. docs/playing.md tells it in words."""

from dataclasses import replace

import msgspec

from engine.events import Json, TurnPlayed
from engine.game import Lamp
from engine.messages import Message, Voice, message
from engine.mindz.cards import SHOOT, Card
from engine.mindz.computer import as_play, to_do
from engine.mindz.endings import Ending
from engine.mindz.findings import Finding, Foul, Wait
from engine.mindz.fouls import blocked, diagnose, disturbed, missing
from engine.mindz.hints import Hint, hints_for
from engine.mindz.match import Layout, Play
from engine.mindz.position import Position
from engine.mindz.seat import Move
from engine.mindz.sighting import Sighting
from engine.mindz.strays import stands, strays
from engine.mindz.turn import Turn
from engine.mindz.umpire import Umpire
from engine.mindz.view import dealt_view
from engine.mindz.words import bot_name, card_names

TIME_TO_READ = 3.0  # seconds that a computer's turn is shown for, when it leaves every piece where it is


class RaceReferee(Umpire):
    def _begin(self) -> None:
        self._turn = Turn(len(self.match.turns) + 1, self.match.position)
        self._last: Turn | None = None  # it can be amended until the pieces are seen right at the next first card
        self._settled = False
        self._replaced: list[Play] = []  # the last turn's earlier endings
        self._left_lying: set[Card] = set()
        self._dealt: tuple[Position, Move] | None = None

    @property
    def _turn_number(self) -> int:
        return self._turn.number

    @property
    def _turn_begun(self) -> bool:
        return self._turn.begun

    def _foul_turn(self, foul: Foul) -> int:
        about_last = foul.about_pieces and not self._settled
        return self._last.number if self._last and about_last else self._turn.number

    @property
    def _player(self) -> str:
        return self._turn.player

    @property
    def _hint_topic(self) -> object:
        turn = self._turn
        return turn.drawn and not turn.lacks() and (turn, turn.kinds, turn.position)

    def _hint_steps(self) -> list[Hint]:
        return hints_for(self._turn.position, self._turn.kinds)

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
        wait = to_do(move, seen, self._moving(move.after, upcoming, follows, seen) if follows else ())
        if wait is None and (follows or not stands(move.position, seen) or self._has_lasted(TIME_TO_READ)):
            play = as_play(move, self.match.computers[me].player.name)
            self._mended()
            self._record(TurnPlayed(self._t, self._turn.number, me, msgspec.to_builtins(play)))
            self._turn, self._last = Turn(self._turn.number + 1, self.match.position), None
            self._unchanged_since = self._t
            return self._result() if self.match.position.over else self._judge(seen)
        shot_home = move.ending.shot and seen.bots.get(move.ending.shot) == move.after.bots[move.ending.shot]
        position = self._turn.position
        if not shot_home and not stands(position, seen, moving=(me,)):
            self._settle(seen, [])
            if self._turn.position is not position:
                return self._judge(seen)
        if cards:
            return self._out_of_turn(cards[0])
        return wait or Wait(message("computer.stays", bot=bot_name(me), cards=card_names(move.hand)))

    def _judge(self, seen: Sighting) -> Finding:
        self._left_lying &= set(seen.cards)
        cards = self._reopen([card for card in seen.cards if card not in self._left_lying])
        if move := self._computer_move():
            return self._play_for_computer(move, seen, cards)
        turn = self._turn
        own = [card for card in cards if card.colour == turn.player]
        others = [card for card in cards if card.colour != turn.player]
        if not self._settled:
            unsettled = self._settle(seen, own)
            turn = self._turn
            if unsettled and (own or turn.begun or not others):
                turn.watch(own, seen)
                return unsettled
        objection = turn.watch(own, seen)
        if not turn.begun:
            return self._out_of_turn(others[0]) if others else self._invite(seen)
        self._settled = True
        upcoming = turn.position.next_player
        follows = [card for card in others if card.colour == upcoming]
        ending = self._fitting(turn, seen, follows)
        if ending and self._is_done(ending, own, follows, objection):
            self._accept(turn, turn.play(ending), reminder=bool(own and not ending.finished))
            self._left_lying |= set(own)
            return self._invite(seen) if self.match.position.over else self._judge(seen)
        if objection:
            return objection
        if others and (own or others != follows or not turn.drawn):
            return self._out_of_turn(next(card for card in others if own or not turn.drawn or card not in follows))
        return self._advise(seen, ending) if own else self._verdict(seen, follows)

    def _reopen(self, cards: list[Card]) -> list[Card]:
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
        self._turn, self._last, self._settled = last, None, True
        return cards

    def _settle(self, seen: Sighting, first_cards: list[Card]) -> Finding | None:
        """Between turns, another legal ending amends the last turn. Any other change must be put back."""
        position, last, mover = self.match.position, self._last, self._turn.player
        begun = bool(first_cards) or self._turn.begun
        moving = self._moving(position, mover, first_cards, seen)
        if stands(position, seen, moving=moving if begun else ()):
            return None
        if last and last.accepted and not last.accepted.finished:
            early = () if stands(position, seen, moving=moving) else tuple(c for c in moving if c != last.player)
            if ending := _first_fit(last, seen, ()) or _first_fit(last, seen, early):
                self._replaced.append(last.accepted)
                self._amend(last, last.play(ending))
                return None
        if (stray := next(strays(position, seen, moving=moving), None)) is None:
            return None
        if not self.match.turns and not begun and not stray.is_bot and (placing := self._misplacement(seen)):
            return placing
        if stray.seen_at is None:
            return missing(stray.colour) if stray.is_bot else Wait(stray.way_back(), stray.marks, piece_missing=True)
        return disturbed(last, position, stray, seen) if begun else Wait(stray.way_back(), stray.marks)

    @staticmethod
    def _moving(position: Position, player: str, cards: list[Card], seen: Sighting) -> tuple[str, ...]:
        """The Bots that a player whose turn is starting may already have moved."""
        shoots = any(card.kind == SHOOT for card in cards)
        return (player, *(c for c in position.bots if shoots and seen.bots.get(c) == position.board.start[c]))

    def _fitting(self, turn: Turn, seen: Sighting, follows: list[Card]) -> Ending | None:
        if not turn.drawn:
            return None
        if (ending := _first_fit(turn, seen, ())) or not follows:
            return ending
        moving = self._moving(turn.position, follows[0].colour, follows, seen)
        return _first_fit(turn, seen, moving)

    def _is_done(self, ending: Ending, own: list[Card], follows: list[Card], objection: Foul | None) -> bool:
        turn = self._turn
        if ending.finished:
            return True
        if objection or turn.lacks():
            return False
        moved = ending != Ending(turn.position.bots[turn.player]) or turn.endings() == [ending] or turn.accepted
        return not own or bool(follows and moved)

    def _verdict(self, seen: Sighting, follows: list[Card]) -> Finding:
        """The mover's cards are gone, and the pieces stand in no legal ending."""
        turn = self._turn
        moving = self._moving(turn.position, follows[0].colour, follows, seen) if follows else ()
        lacks = turn.lacks()
        if lacks is None and self._set_off_early(seen):
            return self._judge(seen)
        finding = lacks or diagnose(turn, seen, tuple(colour for colour in moving if colour != turn.player))
        self._light(turn.position, seen)
        if isinstance(finding, Wait) and finding.becomes and follows:
            return Foul(finding.becomes, turn.player, finding.says, finding.marks)
        return finding

    def _set_off_early(self, seen: Sighting) -> bool:
        """What was taken for an amendment may have been the mover's Bot setting off. Then the old ending holds."""
        turn, last = self._turn, self._last
        for play in reversed(self._replaced) if last else ():
            assert last is not None
            position = play.leads_to(last.position)
            if position.bots[turn.player] != turn.position.bots[turn.player]:
                now = turn.position
                turn.rebase(position)
                if _first_fit(turn, seen, ()):
                    self._amend(last, play)
                    return True
                turn.rebase(now)
        return False

    def _advise(self, seen: Sighting, ending: Ending | None) -> Wait:
        """While cards lie in the tray, players may try things out."""
        turn, bot = self._turn, bot_name(self._turn.player)
        lacks = turn.lacks()
        self._light(turn.position, seen, ok=bool(ending and not lacks))
        if Lamp.BLOCKED in self._lamps and (why := blocked(turn.position, seen)):
            return Wait(why)
        if lacks:
            return replace(lacks, becomes=None)
        if ending and (ending.bot != turn.position.bots[turn.player] or ending.shot or len(turn.endings()) == 1):
            return Wait(message("advice.good", bot=bot))
        return Wait(message("advice.move", bot=bot, cards=card_names(turn.kinds)))

    def _invite(self, seen: Sighting) -> Wait:
        if self._last:
            self._light(self._last.position, seen, ok=True)
        elif self.match.turns and self.match.turns[-1].play.computer:
            self._light(self.match.turns[-1].before, seen, ok=True)
        if self._left_lying:
            return Wait(
                message("wait.tidy", bot=bot_name(self._turn.player), other=bot_name(min(self._left_lying).colour))
            )
        return Wait(message("wait.turn", bot=bot_name(self._turn.player)))

    def _light(self, position: Position, seen: Sighting, *, ok: bool = False) -> None:
        lit = {
            Lamp.OK: ok,
            Lamp.SAFE: seen.bots.get(position.player) in position.board.safe,
            Lamp.BLOCKED: not ok and blocked(position, seen, shoot_fired=self._turn.shoot_laid),
        }
        self._lamps = frozenset(lamp for lamp, on in lit.items() if on)

    def _out_of_turn(self, card: Card) -> Foul:
        key = "foul.out_of_turn.unfinished" if self._turn.drawn else "foul.out_of_turn"
        says = message(key, bot=bot_name(card.colour), mover=bot_name(self._turn.player))
        return Foul("out_of_turn", card.colour, says, about_pieces=False)

    def _let_stand(self, foul: Foul, seen: Sighting) -> None:
        turn = self._turn if self._settled or self._last is None else self._last
        position, me = turn.position, turn.player
        start, at = position.board.start, seen.bots.get(me, position.board.end[me])
        # The Bot of a player whose turn has begun may be on its way.
        still = [c for c in position.racing if turn is self._turn or c != self._turn.player]
        sent_home = [c for c in still if c != me and seen.bots[c] == start[c] != position.bots[c]]
        collected = position.tokens.get(me, frozenset()) - seen.tokens.get(me, frozenset())
        ending = Ending(
            at,
            tuple(sorted(collected)) if len(seen.tokens.get(me, ())) < len(position.tokens.get(me, ())) else (),
            sent_home[0] if sent_home and turn.shoot_laid else None,
            at == position.board.end[me],
        )
        tokens = {
            colour: tuple(sorted(seen.tokens.get(colour, ()))) for colour in position.bots if position.level.tokens
        }
        play = msgspec.structs.replace(turn.play(ending), stands=Layout({c: seen.bots[c] for c in still}, tokens))
        if turn is self._turn:
            self._accept(turn, play, source="let_stand")
            self._left_lying |= {card for card in seen.cards if card.colour == me}
        else:
            self._amend(turn, play, source="let_stand")

    def _accept(self, turn: Turn, play: Play, *, reminder: bool = False, source: str = "camera") -> None:
        self._note(turn, play, [message("notice.cards_left", bot=bot_name(turn.player))] * reminder, source)
        self._turn = Turn(turn.number + 1, self.match.position)
        self._last, self._settled, self._replaced = turn, False, []

    def _amend(self, last: Turn, play: Play, source: str = "camera") -> None:
        self._note(last, play, [], source)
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


def _first_fit(turn: Turn, seen: Sighting, moving: tuple[str, ...]) -> Ending | None:
    """The legal ending in which the pieces stand."""
    here = (ending for ending in turn.endings() if ending.bot == seen.bots.get(turn.player))
    return next((ending for ending in here if stands(turn.position.after(ending), seen, moving=moving)), None)
