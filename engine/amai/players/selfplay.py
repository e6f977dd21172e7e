"""Whole matches between computer players."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from engine.amai.players.strategies import STRATEGIES, Strategy
from engine.amai.rules import cards
from engine.amai.rules.checks import checked_players, checked_rules
from engine.amai.rules.content import Content
from engine.amai.rules.deal import Deal, dealt_systems
from engine.amai.rules.dealt_turn import DealtTurn
from engine.amai.rules.position import Position
from engine.amai.rules.work import Play
from engine.errors import known

MAX_TURNS = 20_000


@dataclass(frozen=True)
class Result:
    turns: int
    winner: int | None  # a seat, counted from 0
    systems: tuple[int, ...]  # of each seat


def set_up(content: Content, players: Sequence[str], first: str, rules: frozenset[str], rng: Random) -> Position:
    position = Position(content, tuple(players), (first,), rules)
    for player, number in dealt_systems(position, rng).items():
        position = position.with_system(player, number)
    return position


def play(
    position: Position,
    seats: Mapping[str, Strategy],
    rng: Random,
    watch: Callable[[DealtTurn], None] = lambda dealt_turn: None,
) -> Iterator[tuple[str, Play]]:
    """Each turn. `watch` is called after every choice."""
    deal = Deal.fresh(position, len(position.players), str(rng.random()))
    for _ in range(MAX_TURNS):
        dealt_turn, done = DealtTurn.begin(position, deal, player := position.movers[0]), None
        while done is None:
            choices = dealt_turn.choices
            forced = len(choices) == 1 and dealt_turn.asks in ("drop", "give", "offer")  # asked only to hide the hand
            done = dealt_turn.take(
                choices[0]
                if forced
                else seats[dealt_turn.actor].choose(dealt_turn.view(dealt_turn.actor), choices, rng)
            )
            watch(dealt_turn)
        yield player, done
        if (position := position.after(player, done)).winner:
            return


def played(content: Content, players: Sequence[str], seed: int) -> tuple[dict[str, int], list[tuple[str, Play]]]:
    """The systems and the turns of a match between strong players, which the first one starts."""
    position = set_up(content, players, players[0], frozenset(), rng := Random(seed))
    return dict(position.systems), list(play(position, dict.fromkeys(players, STRATEGIES["strong"]), rng))


def simulate(
    content: Content, bots: Sequence[str], matches: int, seed: int = 0, house_rules: Sequence[str] = ()
) -> Iterator[Result]:
    """The seats take turns to start."""
    players, rules = checked_players(cards.PLAYERS[: len(bots)], len(bots)), checked_rules(house_rules)
    seats = dict(zip(players, (STRATEGIES[known(bot, STRATEGIES, "computer player")] for bot in bots), strict=True))

    def match(number: int) -> Result:
        position = set_up(content, players, players[number % len(players)], rules, rng := Random(f"{seed} {number}"))
        turns = list(play(position, seats, rng))
        winner = players.index(turns[-1][0]) if turns[-1][1].won else None
        return Result(len(turns), winner, tuple(position.systems.values()))

    return map(match, range(matches))
