"""Whole matches between computer players."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from engine.amai.match.setup import checked_players, checked_rules
from engine.amai.players.strategies import PLAYERS, Player
from engine.amai.rules import cards
from engine.amai.rules.content import Content
from engine.amai.rules.deal import Deal, dealt_systems
from engine.amai.rules.dealt_turn import Flow
from engine.amai.rules.position import Race
from engine.amai.rules.work import Play
from engine.errors import known

MAX_TURNS = 20_000


@dataclass(frozen=True)
class Result:
    turns: int
    winner: int | None  # a seat, counted from 0
    systems: tuple[int, ...]  # of each seat


def set_up(content: Content, players: Sequence[str], first: str, rules: frozenset[str], rng: Random) -> Race:
    race = Race(content, tuple(players), (first,), rules)
    for player, number in dealt_systems(race, rng).items():
        race = race.with_system(player, number)
    return race


def play(
    race: Race, seats: Mapping[str, Player], rng: Random, watch: Callable[[Flow], None] = lambda flow: None
) -> Iterator[tuple[str, Play]]:
    """Each turn. `watch` is called after every choice."""
    deal = Deal.fresh(race, len(race.players), str(rng.random()))
    for _ in range(MAX_TURNS):
        flow, done = Flow.begin(race, deal, player := race.movers[0]), None
        while done is None:
            choices = flow.choices
            forced = len(choices) == 1 and flow.asks in ("drop", "give", "offer")  # asked only to hide the hand
            done = flow.take(choices[0] if forced else seats[flow.actor].choose(flow.view(flow.actor), choices, rng))
            watch(flow)
        yield player, done
        if (race := race.after(player, done)).winner:
            return


def played(content: Content, players: Sequence[str], seed: int) -> tuple[dict[str, int], list[tuple[str, Play]]]:
    """The systems and the turns of a match between strong players, which the first one starts."""
    race = set_up(content, players, players[0], frozenset(), rng := Random(seed))
    return dict(race.systems), list(play(race, dict.fromkeys(players, PLAYERS["strong"]), rng))


def simulate(
    content: Content, bots: Sequence[str], matches: int, seed: int = 0, house_rules: Sequence[str] = ()
) -> Iterator[Result]:
    """The seats take turns to start."""
    players, rules = checked_players(cards.PLAYERS[: len(bots)], len(bots)), checked_rules(house_rules)
    seats = dict(zip(players, (PLAYERS[known(bot, PLAYERS, "computer player")] for bot in bots), strict=True))

    def match(number: int) -> Result:
        race = set_up(content, players, players[number % len(players)], rules, rng := Random(f"{seed} {number}"))
        turns = list(play(race, seats, rng))
        winner = players.index(turns[-1][0]) if turns[-1][1].won else None
        return Result(len(turns), winner, tuple(race.systems.values()))

    return map(match, range(matches))
