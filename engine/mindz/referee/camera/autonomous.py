"""The referee of the Autonomous levels. It sees nothing of a program until its player shows it."""

from dataclasses import replace

import msgspec

from engine.commands import ComputersTurn, MatchCommand
from engine.events import Json, Prepared, TurnPlayed
from engine.game import Lamp
from engine.i18n.messages import Voice, message
from engine.lookout import LAG
from engine.mindz.players.hints import Hint, hints_for
from engine.mindz.players.seat import Move
from engine.mindz.referee.camera.base import CameraReferee
from engine.mindz.referee.camera.call import Call
from engine.mindz.referee.camera.computer import as_play, to_do
from engine.mindz.referee.camera.findings import Finding, Foul, Wait
from engine.mindz.referee.camera.fouls import blocked, missing
from engine.mindz.referee.camera.strays import strays
from engine.mindz.rules.cards import Card
from engine.mindz.rules.names import bot_name, card_name
from engine.mindz.rules.position import Position
from engine.mindz.sighting import CARD_PLACES, Sighting
from engine.mindz.view import program_view

# Seconds with the tray empty and the Bot on its START before a call counts as given up.
GIVING_UP = 2.0
BETWEEN_PAGES = 20.0  # where the program itself may have led back to the START


class ProgramReferee(CameraReferee):
    def _begin(self) -> None:
        self._call: Call | None = None
        self._showing: list[Card] = []  # in the tray, and still free to be withdrawn
        self._walked_home = False

    @property
    def _turn_number(self) -> int:
        return len(self.match.turns) + 1

    @property
    def _turn_begun(self) -> bool:
        return self._call is not None

    @property
    def _player(self) -> str | None:
        if self._call:
            return self._call.player
        return call.position.player if (call := self._computer_call()) else None

    def _offers(self) -> set[type[MatchCommand]]:
        waiting = self.playing and not self._call and self._computers() and not self._computer_call()
        return super()._offers() | ({ComputersTurn} if waiting else set())

    def _hint_steps(self) -> list[Hint]:
        assert self._call is not None
        return hints_for(self._call.position, self._call.kinds)

    @property
    def _hint_topic(self) -> object:
        return self._call and self._call.program

    def view(self, voice: Voice) -> Json:
        """The program that is being shown or, until the next one is, the last that was called."""
        program = None
        if self._call:
            program = program_view(self._call.player, self._call.kinds, voice) | {"running": self._call.done}
        elif self._showing:
            program = program_view(self._showing[0].colour, [card.kind for card in self._showing], voice)
        elif move := self._computer_call():
            program = program_view(move.position.player, move.kinds, voice, as_play(move, None))
        elif self.match.turns:
            last = self.match.turns[-1]
            program = program_view(last.before.player, last.play.cards, voice, last.play)
        return super().view(voice) | {"program": program}

    def _as(self, colour: str) -> Position:
        return replace(self.match.position, player=colour)

    def _computers(self) -> list[str]:
        return [colour for colour in self.match.position.racing if colour in self.match.computers]

    def _computer_call(self) -> Move | None:
        calls = (self.match.computers[c].call(self._as(c), self.match.rounds[c]) for c in self._computers())
        return next(filter(None, calls), None)

    def _computers_turn(self) -> None:
        for colour in self._computers():
            self._record(Prepared(self._t, {"round": colour}))

    def _judge(self, seen: Sighting) -> Finding:
        position = self.match.position
        people = [colour for colour in position.racing if colour not in self.match.computers]
        cards = [card for card in seen.cards if card.colour in people]
        if self._call is None and (move := self._computer_call()):
            return to_do(move, seen) or self._conclude(move, seen)
        if odd := next((card for card in cards if card.kind not in position.level.kinds), None):
            says = message(
                "foul.not_in_level", bot=bot_name(odd.colour), card=card_name(odd.kind), level=position.level.name
            )
            return Foul("not_in_level", odd.colour, says, about_pieces=False)
        if self._call is None:
            self._call = self._opened_call(seen, cards)
        if self._call:
            return self._follow(self._call, seen, cards)
        self._showing = cards
        if not (self.match.turns or cards) and (placing := self._misplacement(seen)):
            return placing
        if stray := next(strays(position, seen), None):
            return Wait(stray.way_back(), stray.marks, origin=stray.seen_at)
        if cards:
            return Wait(message("call.shown", bot=bot_name(cards[0].colour)))
        says = message("call.build")
        for colour in self._computers():
            count = len(self.match.computers[colour].program(self._as(colour), self.match.rounds[colour]))
            says = message("then", first=says, second=message("computer.building", bot=bot_name(colour), count=count))
        return Wait(says)

    def _opened_call(self, seen: Sighting, cards: list[Card]) -> Call | None:
        """A call begins when a Bot leaves its START with its program shown."""
        for card in cards + self._showing:
            if seen.bots.get(card.colour) not in (None, self.match.position.bots[card.colour]):
                call = Call(self._as(card.colour))
                if not any(now.colour == card.colour and now in self._showing for now in cards):
                    call.show([shown for shown in self._showing if shown.colour == card.colour])
                self._showing = []
                return call
        return None

    def _follow(self, call: Call, seen: Sighting, cards: list[Card]) -> Finding:
        me, bot = call.player, bot_name(call.player)
        own = [card for card in cards if card.colour == me]
        # A page is read in slot order, and for good once it is walked, so all of it must have been in view.
        if self._lookout.needed.since(self._tray.changed_at) & CARD_PLACES:
            return Wait(message("wait.hidden_cards"), piece_missing=True)
        call.show(own, seen.bots.get(me), still_going=self._t - self._tray.changed_at < LAG)
        move, start, at = call.move(), call.position.bots[me], seen.bots.get(me)
        other = next((card.colour for card in cards if card.colour != me), None)
        if at == move.ending.bot and move.ending.finished:
            stray = next(strays(move.after, seen), None)
            return Wait(stray.way_back(), stray.marks, origin=stray.seen_at) if stray else self._conclude(move, seen)
        butted_in = self._foul is not None and self._foul.code == "out_of_turn"
        if other and not (own or butted_in or move.ending.finished):
            return self._conclude(move, seen)
        if other:
            says = message("foul.out_of_turn.unfinished", bot=bot_name(other), mover=bot)
            return Foul("out_of_turn", other, says, about_pieces=False)
        if at is None:
            return missing(me)
        if stray := next(strays(call.position, seen, moving=(me,)), None):
            return Wait(stray.way_back(), stray.marks, origin=stray.seen_at)
        if own:
            self._walked_home = at == start
        elif at != start:
            self._walked_home = False
        if at == start and not own and not move.ending.finished:
            if self._has_lasted(BETWEEN_PAGES if self._walked_home else GIVING_UP, {start}):
                return self._conclude(move, seen)
            return Wait(message("call.last_chance", bot=bot))
        if not call.step_to(at):
            self._lamps = frozenset([Lamp.BLOCKED] if blocked(call.position, seen) else [])
            return Wait(message("call.misstep", bot=bot, circle=at, back=call.at), (call.at,), origin=at)
        self._lamps = frozenset([Lamp.OK, *[Lamp.SAFE] * (at in call.position.board.safe)])
        return call.guidance() or Wait(message("call.more", bot=bot))

    def _conclude(self, move: Move, seen: Sighting) -> Finding:
        player = move.position.player
        play = as_play(move, self.match.computer(player))
        self._mended()
        self._record(TurnPlayed(self._t, self._turn_number, player, msgspec.to_builtins(play)))
        self._begin()
        return self._result() if self.match.position.over else self._judge(seen)
