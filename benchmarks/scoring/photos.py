"""Scores single photos of the simulated table."""

from random import Random

from engine.mindz.rules.cards import COLOURS
from engine.sighting import Unsure
from kit.mindz.plan import Plan
from neurotable.sim.amai.bench import SimBench, random_bench
from neurotable.sim.film import MID_MATCH, photo, setup_photo
from neurotable.sim.mindz.table import SimTable, random_table

from .cases import Case
from .positions import position_of, score_picture
from .saved import Saved
from .score import Score

MOMENTS = (0, 0.4, 19, 19.6, 38, 38.8, 57, 57.4)  # seconds after MID_MATCH, at each of which an onlooker is pointing


def score_photos(case: Case, count: int, saved: Saved) -> Score:
    """So many in each room."""
    if not count or (case.troubles and all(kind.needs_film for kind in case.kinds)):
        return Score()
    return sum((_in_room(case, room, count, saved) for room in case.rooms), Score())


def _in_room(case: Case, room: str, count: int, saved: Saved) -> Score:
    rng, game, score = case.luck(room), case.lay_out(), Score()
    seed, players = rng.randrange(2**31), rng.sample(COLOURS, rng.randint(2, len(COLOURS)))
    renderer, hides = case.renderer(room, seed), any(kind.hides for kind in case.kinds)
    setup = setup_photo(_set_up(case, rng, players), renderer, case.troubles, seed)
    first = game.sight.look(setup, learn=True)
    for number in range(1, count + 1):
        name, table = f"{case.name}-{room}-{number}", _in_play(case, rng, players)
        image = photo(table, renderer, case.troubles, seed, MID_MATCH + rng.choice(MOMENTS))
        truth = position_of(table.truth())
        if isinstance(first, Unsure):
            one = score_picture(f"{name}, at its set-up", first, truth, game, may_be_unsure=False)
        else:
            one = score_picture(name, game.sight.look(image), truth, game, may_be_unsure=hides)
        if one.failures:
            saved.photo(case.game, name, image, setup, truth | {"clear": not hides})
        score += one
    return score


def _set_up(case: Case, rng: Random, players: list[str]) -> SimTable | SimBench:
    if case.game == "amai":
        return SimBench(rng)
    table = SimTable(Plan(case.board), rng)
    for colour in players:
        table.put_bot(colour, case.board.start[colour])
    return table


def _in_play(case: Case, rng: Random, players: list[str]) -> SimTable | SimBench:
    if case.game == "amai":
        return random_bench(rng)
    table = random_table(Plan(case.board), rng, players, tokens=case.has_tokens)
    if "numerals" in case.troubles or "stray-die" in case.troubles:  # or the photo might not have its trouble
        table.roll(rng.randint(1, 6))
    return table
