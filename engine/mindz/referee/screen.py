"""The referee of a match without a camera: one that the table deals, or one whose turns a referee enters."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import msgspec

from engine.commands import Act, AskHint, ComputersTurn, EndEarly, EnterTurn, Leave, MatchCommand, TakeBack
from engine.errors import RulesError
from engine.events import Event, Json, MatchEnded, MatchStarted, Prepared, TurnPlayed
from engine.game import Lamp, Status
from engine.i18n.messages import Message, Voice, _, message
from engine.mindz.match.history import Match
from engine.mindz.players.hints import Hint, hints_for
from engine.mindz.players.seat import Move
from engine.mindz.referee.camera.computer import as_play
from engine.mindz.referee.corrections import correction, entry_options
from engine.mindz.referee.dealt_turn import Done, ProgramTurn, RaceTurn
from engine.mindz.rules.levels import cards_for
from engine.mindz.rules.names import bot_name, card_names, result
from engine.mindz.rules.placement import random_tokens
from engine.mindz.rules.position import Position
from engine.mindz.sighting import Sighting
from engine.mindz.view import match_view, program_view, sighting_view

THINKING = 3.5  # seconds for which a computer's cards are shown


class ScreenReferee:
    def __init__(self, started: MatchStarted, past: Sequence[Event] = ()) -> None:
        self.match, self._deals, self._order = Match(started), started.setup.screen, started.setup.players
        for event in past:
            self.match.apply(event)
        self._events: list[Event] = []
        self._t = started.t
        self._begin()

    def _begin(self) -> None:
        match, position = self.match, self.match.position
        self._since: float | None = None
        self._hints: list[Hint] = []
        self._turn: RaceTurn | ProgramTurn | None = None
        self._player, self._move = position.player, None
        if not self.playing:
            return
        if position.level.autonomous:
            builders = [colour for colour in self._order if colour in position.racing]
            self._player = min(builders, key=lambda colour: match.rounds[colour])
        elif seat := match.computers.get(self._player):
            self._move = seat.move(position, sum(turn.before.player == seat.colour for turn in match.turns))
        if self._deals and self._player not in match.computers:
            self._turn = ProgramTurn(match, self._player) if position.level.autonomous else RaceTurn(match)

    @property
    def playing(self) -> bool:
        return not self.match.over and self.match.is_set_up

    @property
    def _anyone_may_call(self) -> bool:
        return self.match.start.level.autonomous and not self._deals

    @property
    def status(self) -> Status:
        match, position = self.match, self.match.position
        if match.over:
            says = result(position.finished, early=match.ended_early)
            return Status(says, lamps=frozenset([Lamp.OK]), offers=frozenset([TakeBack]), watching=False)
        by_hand = self.playing and not self._deals and not self._move
        applies: dict[type[MatchCommand], object] = {
            Act: self._turn,
            AskHint: self._turn and self._turn.is_dealt,
            EnterTurn: by_hand,
            ComputersTurn: by_hand and self._anyone_may_call and self._computers,
            TakeBack: match.turns,
            Leave: len(position.racing) > 1,
            EndEarly: True,
        }
        last = match.turns[-1].play.bot if match.turns else None
        return Status(
            self._says,
            len(match.turns) + 1,
            None if self._anyone_may_call else self._player,
            frozenset([*[Lamp.OK] * bool(last), *[Lamp.SAFE] * (last in position.board.safe)]),
            hint=self._hints[0].says if self._hints else None,
            offers=frozenset(command for command, now in applies.items() if now),
            watching=False,
        )

    @property
    def _says(self) -> Message:
        bot = bot_name(self._player)
        if self._turn:
            return self._turn.says
        if move := self._move:
            return message("computer.drew", bot=bot, face=self._pips(move.face), cards=card_names(move.hand))
        if self._anyone_may_call:
            return message("screen.enter_call")
        return message("screen.thinking" if self._deals else "screen.enter", bot=bot)

    @property
    def _computers(self) -> list[str]:
        return [colour for colour in self.match.position.racing if colour in self.match.computers]

    def see(self, sighting: object, t: float) -> list[Event]:
        """Only the time counts."""
        position, self._t = self.match.position, t
        self._since = t if self._since is None else self._since
        if not self.playing and not self.match.over:
            tokens = random_tokens(position.board, list(position.bots), Random(self.match.seed))
            self._record(Prepared(t, {"tokens": {colour: sorted(circles) for colour, circles in tokens.items()}}))
        elif self.playing and t - self._since >= THINKING:
            if self._move:
                self._play(self._move)
            elif self._deals and not self._turn:
                self._build(self._player)
        return self._recorded()

    def obey(self, command: MatchCommand, t: float) -> list[Event]:
        self._t, turn = t, self._turn
        if type(command) not in self.status.offers:
            raise RulesError(_("that cannot be done now"))
        if isinstance(command, Act) and turn:
            if (choice := next((choice for choice in turn.choices if choice.action == command.action), None)) is None:
                raise RulesError(_("that cannot be done now"))
            if done := choice.take():
                self._finish(done)
        elif isinstance(command, AskHint) and turn:  # the marked circles are the first hint already
            first = [] if self._hints else hints_for(turn.position, [card.kind for card in turn.hand])
            self._hints = (first or self._hints)[1:] or self._hints
        elif isinstance(command, ComputersTurn):
            for colour in self._computers:
                self._build(colour)
        elif isinstance(command, TakeBack | EnterTurn | Leave | EndEarly):
            self._record(correction(self.match, command, t, turn_begun=False))
        return self._recorded()

    def _finish(self, done: Done) -> None:
        if done.adds is not None:
            self._record(Prepared(self._t, {"round": self._player, "adds": done.adds}))
        if done.move:
            self._play(done.move)

    def _build(self, colour: str) -> None:
        if not self.match.over:
            self._record(Prepared(self._t, {"round": colour}))
            position = replace(self.match.position, player=colour)
            if call := self.match.computers[colour].call(position, self.match.rounds[colour]):
                self._play(call)

    def _play(self, move: Move) -> None:
        player = move.position.player
        play = as_play(move, self.match.computer(player))
        self._record(TurnPlayed(self._t, len(self.match.turns) + 1, player, msgspec.to_builtins(play), source="typed"))

    def _record(self, event: Event) -> None:
        self.match.apply(event)
        self._events.append(event)
        if self.match.position.over:
            self._events.append(MatchEnded(self._t, self.match.position.finished))
        self._begin()

    def _recorded(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def options(self, question: Json, voice: Voice) -> Json:
        return entry_options(self.match.position, question, voice)

    def view(self, voice: Voice) -> Json:
        match, turn, hint = self.match, self._turn, self._hints[0] if self._hints else None
        choices = [
            {"says": voice.say(c.says), "action": c.action, "circle": c.circle} for c in (turn.choices if turn else ())
        ]
        view = match_view(match.position, match.computers, voice) | {"choices": choices}
        view |= {"table": sighting_view(self._table(match.position), voice)}
        if match.start.level.autonomous and match.turns:
            last = match.turns[-1]
            view["program"] = program_view(last.before.player, last.play.cards, voice, last.play)
        return view | ({"marks": hint.marks, "path": hint.path} if hint else {})

    def _table(self, position: Position) -> Sighting:
        table = Sighting(position.bots, position.tokens)
        if move := self._move:
            return replace(table, cards=tuple(move.hand), function=tuple(move.function), die=self._pips(move.face))
        if (turn := self._turn) and turn.draw:
            return replace(table, cards=tuple(turn.hand), function=tuple(turn.function), die=self._pips(turn.draw.face))
        return table

    def _pips(self, face: int | None) -> int:
        """The screen's die shows the number of cards, as the boxed one does."""
        return cards_for(face or 1, self.match.start.house_rules)
