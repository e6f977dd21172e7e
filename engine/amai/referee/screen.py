"""The referees without a camera: one deals a match on the screen, and one takes turns that are entered."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from random import Random

import msgspec

from engine.amai.players.strategies import STRATEGIES
from engine.amai.referee.base import AmaiReferee
from engine.amai.referee.prompts import labelled, private_prompt, public_prompt
from engine.amai.rules.deal import Deal, dealt_systems
from engine.amai.rules.dealt_turn import Choice, DealtTurn, Stage
from engine.amai.rules.names import player_name
from engine.amai.text.sentences import dealt
from engine.amai.view import card_view, columns_view, match_view
from engine.commands import Act, EnterTurn, MatchCommand
from engine.errors import RulesError
from engine.events import Event, Hidden, Json, MatchStarted, Prepared, TurnPlayed
from engine.game import Lamp, Status
from engine.i18n.messages import Voice, _, message

THINKING, READING = 0.9, 4.0  # seconds for each of a computer's choices, and before its first


class EntryReferee(AmaiReferee):
    """For a match at the bench whose camera has died."""

    @property
    def playing(self) -> bool:
        return not self.match.over

    def see(self, sighting: object, t: float) -> list[Event]:
        return []

    def _begin(self) -> None:
        """It keeps nothing between commands."""

    def _obey(self, command: MatchCommand) -> None:
        raise RulesError(_("that cannot be done now"))

    def _status(self) -> Status:
        position = self.match.position
        says = message("amai.enter", player=tuple(map(player_name, position.movers)))
        player, offers = (
            position.movers[0] if len(position.movers) == 1 else None,
            self._offers({EnterTurn: position.is_set_up}),
        )
        says = says if position.is_set_up else message("amai.system.camera")
        return Status(says, len(self.match.turns) + 1, player, offers=offers, watching=False)


class _Snapshot(msgspec.Struct):
    deal: Deal
    stage: Stage
    begun: bool


class ScreenReferee(AmaiReferee):
    def __init__(self, started: MatchStarted, past: Sequence[Event] = ()) -> None:
        super().__init__(started, past)
        # An export of an open match has no secret. Its cards are dealt anew, from nothing that is public.
        self._secret = str(started.hidden.get("secret") or secrets.token_hex(16))
        self._begin()

    def _begin(self) -> None:
        self._dealt_turn: DealtTurn | None = None
        self._begun = False
        self._due: float | None = None
        position, seats = self.match.position, len(self.match.setup.players)
        snapshots = self.match.deals.get(len(self.match.turns) + 1)
        with suppress(msgspec.ValidationError, LookupError, ValueError):  # it may have come from a file
            if snapshots and position.is_set_up and not self.match.over:
                saved = msgspec.convert(snapshots[-1], _Snapshot)
                self._secret = saved.deal.secret
                if not saved.begun and saved.deal.fits(position, seats):
                    mover = saved.stage.player if saved.stage.player in position.movers else position.movers[0]
                    self._dealt_turn = DealtTurn.begin(position, saved.deal, mover)
                elif (dealt_turn := DealtTurn(position, saved.deal, saved.stage)).deal.fits(
                    dealt_turn.position, seats
                ) and dealt_turn.follows(position):
                    self._dealt_turn, self._begun = dealt_turn, True

    @property
    def playing(self) -> bool:
        return not self.match.over and self.match.position.is_set_up

    @property
    def _turn_begun(self) -> bool:
        return self._begun

    @property
    def _starters(self) -> list[str]:
        """Those of whom the youngest starts. A person is taken to be younger than a computer."""
        movers = self.match.position.movers
        return [player for player in movers if player not in self.match.setup.computers] or [movers[0]]

    @property
    def _is_a_persons(self) -> bool:
        if self._dealt_turn:
            return self._dealt_turn.actor not in self.match.setup.computers
        return self.playing and len(self._starters) > 1

    def _status(self) -> Status:
        dealt_turn, offers = self._dealt_turn, self._offers({Act: self._is_a_persons})
        says = (
            public_prompt(dealt_turn)
            if dealt_turn
            else message("amai.youngest" if self._is_a_persons else "amai.dealing")
        )
        lamps = frozenset([Lamp.OK] * bool(self.match.turns))
        return Status(
            says,
            len(self.match.turns) + 1,
            dealt_turn.stage.player if dealt_turn else None,
            lamps,
            offers=offers,
            watching=False,
        )

    def see(self, sighting: object, t: float) -> list[Event]:
        """Only the time counts."""
        self._t = t
        if self.match.over:
            return []
        if not self.match.position.is_set_up:
            self._record(
                Prepared(t, {"systems": dealt_systems(self.match.position, Random(f"{self._secret} systems"))})
            )
        if self._dealt_turn is None and not self._is_a_persons:
            self._deal(self._starters[0])
        if self._due is None:
            self._due = t + (THINKING if self._begun else READING)
        if (dealt_turn := self._dealt_turn) and not self._is_a_persons and t >= self._due:
            computer = STRATEGIES[self.match.setup.computers[dealt_turn.actor]]
            self._take(
                dealt_turn,
                computer.choose(dealt_turn.view(dealt_turn.actor), dealt_turn.choices, dealt_turn.deal.luck()),
            )
        return self._recorded()

    def _obey(self, command: MatchCommand) -> None:
        assert isinstance(command, Act)
        choice = next((choice for choice in self._choices if list(choice) == command.action.get("choice")), None)
        if choice is None:
            raise RulesError(_("that cannot be done now"))
        self._take(self._dealt_turn, choice) if self._dealt_turn else self._deal(choice[1])

    @property
    def _choices(self) -> list[Choice]:
        return self._dealt_turn.choices if self._dealt_turn else [("youngest", player) for player in self._starters]

    def _deal(self, first: str) -> None:
        position = self.match.position
        deal = Deal.fresh(position, len(self.match.setup.players), f"{self._secret} {len(self.match.turns)}")
        self._keep(DealtTurn.begin(position, deal, first), begun=False)

    def _take(self, dealt_turn: DealtTurn, choice: Choice) -> None:
        if (play := dealt_turn.take(choice)) is None:
            return self._keep(dealt_turn, begun=True)
        turn, notices = len(self.match.turns) + 1, tuple(map(dealt, dealt_turn.stage.dealings))
        self._record(TurnPlayed(self._t, turn, dealt_turn.stage.player, msgspec.to_builtins(play), notices, "typed"))
        self._dealt_turn, self._begun, position = None, False, self.match.position
        return (
            None
            if position.winner
            else self._keep(DealtTurn.begin(position, dealt_turn.deal, position.movers[0]), begun=False)
        )

    def _keep(self, dealt_turn: DealtTurn, *, begun: bool) -> None:
        self._dealt_turn, self._begun, self._due = dealt_turn, begun, None
        self._record(Hidden(self._t, msgspec.to_builtins(_Snapshot(dealt_turn.deal, dealt_turn.stage, begun))))

    def options(self, question: Json, voice: Voice) -> Json:
        """The hand and the choices of the person who is to choose. No other view has them."""
        if not self._is_a_persons:
            raise RulesError(_("that cannot be done now"))
        dealt_turn = self._dealt_turn
        choices = [
            {"says": voice.say(labelled(c)), "group": c[0], "action": {"choice": list(c)}} for c in self._choices
        ]
        hand = (
            [card_view(card, self.match.position.content, voice) for card in dealt_turn.view(dealt_turn.actor).hand]
            if dealt_turn
            else []
        )
        return {"says": voice.say(private_prompt(dealt_turn)) if dealt_turn else "", "hand": hand, "options": choices}

    def view(self, voice: Voice) -> Json:
        computers, dealt_turn = self.match.setup.computers, self._dealt_turn
        if dealt_turn is None:
            return match_view(self.match.position, computers, voice)
        held = {player: len(hand) for player, hand in dealt_turn.deal.hands.items()}
        columns = columns_view(dealt_turn.open_columns, dealt_turn.position.content, voice)
        return match_view(dealt_turn.position, computers, voice, held) | {"columns": columns, "actor": dealt_turn.actor}
