"""Scripted matches, seen through hands, resting arms and broken pictures."""

from functools import cache
from itertools import groupby, islice, pairwise
from random import Random

import pytest

from engine.events import FoulCalled, Setup
from engine.mindz.game import MindzEngine
from engine.mindz.players.seat import Seat
from engine.mindz.players.selfplay import play
from engine.mindz.players.strategies import STRATEGIES
from engine.mindz.rules.board import place_of
from engine.mindz.rules.boardfile import classic
from engine.mindz.rules.cards import COLOURS, SHOOT, Card
from engine.mindz.rules.placement import random_tokens
from engine.mindz.rules.position import Position
from engine.mindz.sighting import FUNCTION_PLACES, PAD_PLACE, SLOT_PLACES, Sighting
from engine.verdicts import turns_that_count
from tests.engine.films import (
    FPS,
    Film,
    check_recovery,
    check_whole_film,
    refereed,
    spoiled,
    sweeping,
    wandering,
    with_hands,
)

pytestmark = pytest.mark.slow

BOARD = classic()
RULES = MindzEngine(BOARD)
CIRCLES, TRAY = sorted(BOARD.circles), [*SLOT_PLACES, *FUNCTION_PLACES, PAD_PLACE]
SPOTS = CIRCLES + TRAY


def sighting_of(memory, hidden):
    pieces = [(at, *memory[at]) for at in memory if at in BOARD.circles]
    tokens = {c: frozenset(at for at, what, colour, *_ in pieces if (what, colour) == ("token", c)) for c in COLOURS}
    free = [slot for slot in SLOT_PLACES if slot not in memory][:1]
    return Sighting(
        {colour: at for at, what, colour, *_ in pieces if what == "bot"},
        {colour: circles for colour, circles in tokens.items() if circles},
        tuple(memory[slot] for slot in SLOT_PLACES if slot in memory),
        tuple(memory[slot] for slot in FUNCTION_PLACES if slot in memory),
        memory.get(PAD_PLACE),
        hidden=hidden,
        needed=hidden & {*memory, *free},
    )


class Children:
    """They play a match as the computer would, at their own pace, and now and then get it wrong."""

    def __init__(self, seed, *, turns=9, fouls=False, hurried=False):
        self.rng, self.film, self.with_fouls = Random(seed), Film(hurried=hurried), fouls
        level, players = ("1.1", "1.2", "2.1", "2.2")[seed % 4], self.rng.sample(COLOURS, 2 + seed % 3)
        self.started = RULES.start(Setup(level, tuple(players)), 0)
        start = Position.start(level, players)
        if start.level.tokens:
            start = start.with_tokens(random_tokens(BOARD, players, self.rng))
        self.film.table = {at: ("bot", colour) for colour, at in start.bots.items()}
        self.film.table |= {at: ("token", c, at) for c, circles in start.tokens.items() for at in sorted(circles)}
        self.film.hold(2)
        self.roll(start.player, 1)
        self.moves = list(islice(play(start, {c: Seat(c, STRATEGIES["strong"], seed) for c in players}), turns))
        for move in self.moves:
            self.turn(move)
        self.film.hold(3)

    def chance(self, odds):
        return self.rng.random() < odds

    def reach(self, who, spot, changes, rest=1.4):
        """The arm covers what lies between the spot and its player's seat."""
        if spot in TRAY:
            arm = set(self.rng.sample(TRAY, 3))
        else:
            (x, y), (dx, dy) = place_of(spot), [(0, -1), (-1, 0), (0, 1), (1, 0)][COLOURS.index(who)]
            way = {(x + n * dx + side * dy, y + n * dy + side * dx) for n in range(1, 9) for side in (0, 1)}
            arm = {circle for circle in CIRCLES if place_of(circle) in way} | set(SLOT_PLACES[:3] if dx > 0 else ())
        self.film.act({spot} | arm, changes, rest, coming=arm if self.chance(0.7) else ())

    def roll(self, who, face):
        self.reach(who, PAD_PLACE, {PAD_PLACE: face})

    def lay(self, cards, slots=SLOT_PLACES, rest=1.4):
        free = [slot for slot in slots if slot not in self.film.table]
        self.reach(cards[0].colour, free[0], dict(zip(free, cards, strict=False)), rest)

    def take(self, cards, rest=1.4):
        slots = [slot for slot in TRAY if self.film.table.get(slot) in cards]
        self.reach(cards[0].colour, slots[0], dict.fromkeys(slots), rest)

    def put(self, who, bot, circle, rest=1.4):
        was = next(at for at, thing in self.film.table.items() if thing == ("bot", bot))
        self.reach(who, circle, {was: None} | {circle: ("bot", bot)}, rest)

    def wrong_card(self, code, colour):
        began = len(self.film)
        self.lay([card := Card(colour, "FWD", 20)], rest=3)
        self.take([card], rest=0)
        self.film.fouls.append((code, began, len(self.film)))
        self.film.hold(1.4)

    def wrong_place(self, move, slip):
        """A Bot, and a circle on which it is this foul."""
        position, me = move.position, move.position.player
        free = BOARD.circles - self.film.table.keys() - {*BOARD.start.values(), *BOARD.end.values()}
        searches = [position.search(move.kinds + [SHOOT] * shoot) for shoot in {False, bool(move.ending.shot)}]
        free -= {ending.bot for search in searches for ending in search.endings()}
        free = [circle for circle in sorted(free) if not any(search.still_to_play(circle) for search in searches)]
        others = [colour for colour in position.racing if colour not in (me, move.ending.shot)]
        bots = {"wrong_circle": [me], "other_bot": others}.get(slip)
        return bots and free and not move.ending.finished and (bots[0], self.rng.choice(free))

    def turn(self, move):
        film, me, ending, began = self.film, move.position.player, move.ending, len(self.film)
        slip = self.with_fouls and self.rng.choice(["wrong_circle", "other_bot", "too_many", "out_of_turn", "", ""])
        if slip == "out_of_turn" and move.position.next_player != me:
            self.wrong_card(slip, move.position.next_player)
        if film.table[PAD_PLACE] != move.face:
            self.roll(me, move.face)
        cards = move.hand + [Card(me, SHOOT)] * bool(ending.shot)
        for some in [[card] for card in cards] if self.chance(0.4) else [cards]:
            self.lay(some)
        if move.function:
            self.lay(move.function, FUNCTION_PLACES)
        if slip == "too_many" and move.position.next_player != me:
            self.wrong_card(slip, me)
        if ending.shot:
            self.put(me, ending.shot, BOARD.start[ending.shot])
        for circle in ending.collected:
            self.reach(me, circle, {circle: None})
        self.put(me, me, ending.bot)
        if wrong := self.wrong_place(move, slip):
            self.put(me, *wrong)
        taken = len(film)
        self.take(cards + move.function, rest=3 if wrong else 0)
        if wrong:
            self.put(me, wrong[0], move.after.bots[wrong[0]], rest=0)
            film.fouls.append((slip, taken, len(film)))
        film.turns.append((began, len(film), (me, sorted(card.kind for card in cards), *facts(ending))))
        film.hold(0.4 if film.hurried else 2)

    def refereed(self, frames):
        events = refereed(RULES.referee(self.started), frames, sighting_of)
        RULES.archive.check([self.started, *events])
        return events


def facts(ending):
    return ending.bot, sorted(ending.collected), bool(ending.shot), ending.finished


def recorded(turn):
    told = turn.play
    return (
        turn.player,
        sorted(told["cards"]),
        told["bot"],
        sorted(told["collected"]),
        bool(told["shot"]),
        told["finished"],
    )


def troubled(frames, trouble, rng):
    unused = [spot for spot in SPOTS if not any(spot in table for table, _ in frames) and spot not in SLOT_PLACES[:6]]
    resting = frozenset(rng.sample(unused, len(unused) // 2))
    hands = {
        "calm": lambda n: frozenset(),
        "arm": lambda n: resting,
        "pointing": wandering(frames, CIRCLES, rng),
        "crowd": sweeping(SPOTS, rng),
    }
    return with_hands(frames, hands[trouble])


def check_whole_match(seed, trouble, hurried):
    children = Children(seed, fouls=True, hurried=hurried)
    film = children.film
    events = children.refereed(troubled(film.frames, trouble, Random(seed)))
    check_whole_film(film, events, recorded, {"notice.shoot_spent"})


@pytest.mark.parametrize("trouble", ["calm", "arm", "pointing", "crowd"])
@pytest.mark.parametrize("seed", range(6))
def test_every_turn_is_exact_and_every_foul_is_called_in_time(seed, trouble):
    check_whole_match(seed, trouble, hurried=seed % 2 and trouble != "crowd")


@cache
def fair_match(seed):
    return Children(seed, turns=12, hurried=seed % 5 == 4)


COVERS = {"board": CIRCLES, "tray": TRAY, "everything": SPOTS}


def check_break(seed, how, start, end, trouble="calm"):
    children = fair_match(seed)
    film = children.film
    if how == "frozen" and any(table == film.frames[start][0] for table, _ in film.frames[end : end + 3]):
        return  # it leaves no trace, so nothing tells it from stillness
    later = [turn for turn in film.turns if turn[0] > end][:4]
    frames = film.frames[: later[-1][1] + 2] if later else film.frames
    frames = troubled(frames + frames[-1:] * 2 * FPS, trouble, Random(seed))
    events = children.refereed(spoiled(frames, "covered" if how in COVERS else how, start, end, COVERS.get(how, ())))
    check_recovery(events, recorded, later[2:])


@pytest.mark.parametrize("seed", range(3))
def test_a_freeze_that_begins_or_ends_at_any_moment_of_a_round_accuses_nobody(seed):
    film, rng = fair_match(seed).film, Random(seed)
    first, last = film.turns[1][0], film.turns[3][0]
    for moment in range(first, last, 3):
        check_break(seed, "frozen", moment, moment + rng.randint(5 * FPS, 30 * FPS), rng.choice(["calm", "pointing"]))
        check_break(seed, "frozen", first - rng.randint(0, 5 * FPS), moment + 3 * FPS)


@pytest.mark.parametrize("how", ["frozen", "black", "missing", *COVERS])
def test_the_table_finds_its_place_after_any_break(how):
    rng = Random(how)
    for seed in (0, 1, 2, 3, 5, 6, 7, 8, 10, 11):
        start = rng.randrange(fair_match(seed).film.turns[2][1] - 4 * FPS) + 4 * FPS
        trouble = rng.choice(["calm", "arm", "pointing", "crowd"])
        check_break(seed, how, start, start + rng.randint(FPS, 30 * FPS), trouble)


@pytest.mark.parametrize("seed", range(4))
def test_a_film_with_turns_cut_out(seed):
    """A cut shows only in what changes across it, so these swallow a whole turn."""
    film, rng = fair_match(seed).film, Random(seed)
    for _ in range(5):
        check_break(seed, "cut", rng.randrange(*film.turns[1][:2]), rng.randrange(*film.turns[3][:2]))


@pytest.mark.parametrize("seed", range(4))
def test_stillness_before_any_act_hides_no_foul(seed):
    children = Children(seed, turns=5, fouls=True)
    frames = []
    for frame, following in pairwise(children.film.frames):
        hand_comes = not frame[1] and following[1] and following[0] == frame[0]
        frames += [frame] * (20 * FPS if hand_comes else 1)
    events = children.refereed(frames)
    assert [event.foul for event in events if isinstance(event, FoulCalled)] == [f[0] for f in children.film.fouls]
    assert [recorded(turn) for turn in turns_that_count(events)] == [truth for *_, truth in children.film.turns]


@pytest.mark.parametrize("seed", range(4))
def test_a_folder_of_photos_has_its_fouls_called(seed):
    children = Children(seed, fouls=True)
    photos = [table for table, _ in groupby(table for table, _ in children.film.frames)]
    events = children.refereed([(table, frozenset()) for table in photos for _ in range(2 * FPS)])
    assert [event.foul for event in events if isinstance(event, FoulCalled)] == [f[0] for f in children.film.fouls]
    assert [recorded(turn) for turn in turns_that_count(events)] == [truth for *_, truth in children.film.turns]
