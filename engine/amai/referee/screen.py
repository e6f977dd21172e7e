"""The referees without a camera: one deals a match on the screen, and one takes turns that are entered."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from random import Random

import msgspec

from engine.amai.players.strategies import PLAYERS
from engine.amai.referee.base import Chair
from engine.amai.referee.prompts import labelled, private_prompt, public_prompt
from engine.amai.rules.deal import Deal, dealt_systems
from engine.amai.rules.dealt_turn import Choice, Flow, Stage
from engine.amai.rules.names import player_name
from engine.amai.text.sentences import dealt
from engine.amai.view import card_view, columns_view, match_view
from engine.commands import Act, EnterTurn, MatchCommand
from engine.errors import RulesError
from engine.events import Event, Hidden, Json, MatchStarted, Prepared, TurnPlayed
from engine.game import Lamp, Status
from engine.i18n.messages import Voice, _, message

THINKING, READING = 0.9, 4.0  # seconds for each of a computer's choices, and before its first


class EntryReferee(Chair):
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
        race = self.match.race
        says = message("amai.enter", player=tuple(map(player_name, race.movers)))
        player, offers = race.movers[0] if len(race.movers) == 1 else None, self._offers({EnterTurn: race.is_set_up})
        says = says if race.is_set_up else message("amai.system.camera")
        return Status(says, len(self.match.turns) + 1, player, offers=offers, watching=False)


class _Snapshot(msgspec.Struct):
    deal: Deal
    stage: Stage
    begun: bool


class ScreenReferee(Chair):
    def __init__(self, started: MatchStarted, past: Sequence[Event] = ()) -> None:
        super().__init__(started, past)
        # An export of an open match has no secret. Its cards are dealt anew, from nothing that is public.
        self._secret = str(started.hidden.get("secret") or secrets.token_hex(16))
        self._begin()

    def _begin(self) -> None:
        self._flow: Flow | None = None
        self._begun = False
        self._due: float | None = None
        race, seats = self.match.race, len(self.match.setup.players)
        snapshots = self.match.deals.get(len(self.match.turns) + 1)
        with suppress(msgspec.ValidationError, LookupError, ValueError):  # it may have come from a file
            if snapshots and race.is_set_up and not self.match.over:
                saved = msgspec.convert(snapshots[-1], _Snapshot)
                self._secret = saved.deal.secret
                if not saved.begun and saved.deal.fits(race, seats):
                    mover = saved.stage.player if saved.stage.player in race.movers else race.movers[0]
                    self._flow = Flow.begin(race, saved.deal, mover)
                elif (flow := Flow(race, saved.deal, saved.stage)).deal.fits(flow.race, seats) and flow.follows(race):
                    self._flow, self._begun = flow, True

    @property
    def playing(self) -> bool:
        return not self.match.over and self.match.race.is_set_up

    @property
    def _turn_begun(self) -> bool:
        return self._begun

    @property
    def _starters(self) -> list[str]:
        """Those of whom the youngest starts. A person is taken to be younger than a computer."""
        movers = self.match.race.movers
        return [player for player in movers if player not in self.match.setup.computers] or [movers[0]]

    @property
    def _is_a_persons(self) -> bool:
        if self._flow:
            return self._flow.actor not in self.match.setup.computers
        return self.playing and len(self._starters) > 1

    def _status(self) -> Status:
        flow, offers = self._flow, self._offers({Act: self._is_a_persons})
        says = public_prompt(flow) if flow else message("amai.youngest" if self._is_a_persons else "amai.dealing")
        lamps = frozenset([Lamp.OK] * bool(self.match.turns))
        return Status(
            says, len(self.match.turns) + 1, flow.stage.player if flow else None, lamps, offers=offers, watching=False
        )

    def see(self, sighting: object, t: float) -> list[Event]:
        """Only the time counts."""
        self._t = t
        if self.match.over:
            return []
        if not self.match.race.is_set_up:
            self._record(Prepared(t, {"systems": dealt_systems(self.match.race, Random(f"{self._secret} systems"))}))
        if self._flow is None and not self._is_a_persons:
            self._deal(self._starters[0])
        if self._due is None:
            self._due = t + (THINKING if self._begun else READING)
        if (flow := self._flow) and not self._is_a_persons and t >= self._due:
            computer = PLAYERS[self.match.setup.computers[flow.actor]]
            self._take(flow, computer.choose(flow.view(flow.actor), flow.choices, flow.deal.luck()))
        return self._recorded()

    def _obey(self, command: MatchCommand) -> None:
        assert isinstance(command, Act)
        choice = next((choice for choice in self._choices if list(choice) == command.action.get("choice")), None)
        if choice is None:
            raise RulesError(_("that cannot be done now"))
        self._take(self._flow, choice) if self._flow else self._deal(choice[1])

    @property
    def _choices(self) -> list[Choice]:
        return self._flow.choices if self._flow else [("youngest", player) for player in self._starters]

    def _deal(self, first: str) -> None:
        race = self.match.race
        deal = Deal.fresh(race, len(self.match.setup.players), f"{self._secret} {len(self.match.turns)}")
        self._keep(Flow.begin(race, deal, first), begun=False)

    def _take(self, flow: Flow, choice: Choice) -> None:
        if (play := flow.take(choice)) is None:
            return self._keep(flow, begun=True)
        turn, notices = len(self.match.turns) + 1, tuple(map(dealt, flow.stage.dealings))
        self._record(TurnPlayed(self._t, turn, flow.stage.player, msgspec.to_builtins(play), notices, "typed"))
        self._flow, self._begun, race = None, False, self.match.race
        return None if race.winner else self._keep(Flow.begin(race, flow.deal, race.movers[0]), begun=False)

    def _keep(self, flow: Flow, *, begun: bool) -> None:
        self._flow, self._begun, self._due = flow, begun, None
        self._record(Hidden(self._t, msgspec.to_builtins(_Snapshot(flow.deal, flow.stage, begun))))

    def options(self, question: Json, voice: Voice) -> Json:
        """The hand and the choices of the person who is to choose. No other view has them."""
        if not self._is_a_persons:
            raise RulesError(_("that cannot be done now"))
        flow = self._flow
        choices = [
            {"says": voice.say(labelled(c)), "group": c[0], "action": {"choice": list(c)}} for c in self._choices
        ]
        hand = [card_view(card, self.match.race.content, voice) for card in flow.view(flow.actor).hand] if flow else []
        return {"says": voice.say(private_prompt(flow)) if flow else "", "hand": hand, "options": choices}

    def view(self, voice: Voice) -> Json:
        computers, flow = self.match.setup.computers, self._flow
        if flow is None:
            return match_view(self.match.race, computers, voice)
        held = {player: len(hand) for player, hand in flow.deal.hands.items()}
        columns = columns_view(flow.open_columns, flow.race.content, voice)
        return match_view(flow.race, computers, voice, held) | {"columns": columns, "actor": flow.actor}
