"""What the referee at the bench makes of a sighting, in words and lamps."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.amai.referee.camera.turn import BenchTurn
from engine.amai.rules.content import Effect, can_deadlock
from engine.amai.rules.names import player_name
from engine.amai.rules.position import OWN_SYSTEMS, Position
from engine.amai.text.sentences import announced, lost
from engine.game import Lamp
from engine.i18n.messages import Message, in_turn, message


@dataclass(frozen=True)
class Finding:
    says: Message
    lamps: frozenset[Lamp] = frozenset()
    foul: str | None = None
    by: str = ""
    places: frozenset[str] = frozenset()  # that the foul rests on, besides the sheet's


def out_of_turn(player: str, movers: Sequence[str], *, sure: bool = True) -> Finding:
    says = message("amai.foul.out_of_turn", player=player_name(player), mover=tuple(map(player_name, movers)))
    return Finding(says, foul="out_of_turn" if sure else None, by=player)


def refused_system(position: Position, player: str, number: int) -> Finding | None:
    system, name = position.content.systems.get(number), player_name(player)
    others = [position.content.systems[n] for other, n in position.systems.items() if other != player]
    if system is None or (system.is_own and OWN_SYSTEMS not in position.house_rules):
        return Finding(message("amai.system.own" if system else "amai.system.unknown"))
    if system in others:
        return Finding(message("amai.system.taken", player=name))
    if len(others) + 1 == len(position.players) and can_deadlock([*others, system]):
        return Finding(message("amai.system.deadlock", player=name))
    return None


def advice(turn: BenchTurn) -> Finding:
    """While the sheet lies there, and nothing is wrong."""
    name, reading = player_name(turn.player), turn.reading
    if turn.layout:
        return Finding(message("amai.good", player=name), frozenset([Lamp.OK]))
    if not reading.events:
        return Finding(message("amai.collect", player=name))
    position, last = reading.before.after_events(turn.player, reading.events[:-1])[0], reading.events[-1]
    event = position.content.events[last.event]
    says = announced(position, turn.player, event)
    if last.lost:
        says = in_turn(*map(lost, last.lost), *(owed.why for owed in reading.owed[:1]))
    safe = event.effect != Effect.TAKE and position.is_protected(turn.player, event)
    return Finding(says, frozenset([Lamp.SAFE] * safe))
