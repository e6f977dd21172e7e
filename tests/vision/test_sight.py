from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np
import pytest

from engine.mindz.rules.boardfile import classic, load_board
from engine.mindz.rules.cards import COLOURS, deck
from kit.codes import modules
from kit.mindz.plan import DIE_PAD, SLOTS, Plan
from neurotable.sim.mindz.render import PAINTS, Renderer
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import Room
from neurotable.sim.spot import Spot
from tests.support import DATA, cards
from vision import codes
from vision.mindz.sight import MindzSight

PLAN = Plan(classic())
ROOMS = {
    "bright": Room(),
    "dim and tilted": Room(size=(1920, 1080), tilt=20, turn=183, light=(0.4, 0.52, 0.62), noise=4),
    "low and sideways": Room(size=(1300, 1800), height=480, tilt=-4, turn=88),
}


@cache
def renderer(room="bright", plan=PLAN):
    return Renderer(plan, ROOMS[room])


def photo(table, room="bright", hand=None):
    return renderer(room, table.plan).frame(renderer(room, table.plan).still(table), hand)


def on_their_starts(plan=PLAN):
    table = SimTable(plan, Random(0))
    for colour, circle in plan.board.start.items():
        table.put_bot(colour, circle)
    return table


def random_table(seed):
    rng = Random(seed)
    table, board = SimTable(PLAN, rng), PLAN.board
    free = rng.sample(sorted(board.circles - {*board.start.values(), *board.end.values()}), 12)
    for colour in COLOURS:
        table.put_bot(colour, rng.choice([free.pop()] * 3 + [board.start[colour], board.end[colour]]))
        for which in range(2):
            table.put_token(colour, which, rng.choice([free.pop()] * 2 + [board.end[colour]]))
    hand = rng.sample(deck(rng.choice(COLOURS)), 10)
    table.lay(hand[: seed + 2])
    table.lay(hand[7:] * (seed % 2), function=True)
    table.roll(seed + 1)
    return table


@pytest.fixture
def sight():
    return MindzSight(PLAN)


@pytest.mark.parametrize("room", ROOMS)
def test_whole_positions_are_read(sight, room):
    assert sight.look(photo(on_their_starts(), room), learn=True) == on_their_starts().truth()
    for table in map(random_table, range(6)):
        assert sight.look(photo(table, room)) == table.truth()


def test_another_board_has_a_mat_of_its_own(sight):
    table = on_their_starts(Plan(load_board(DATA / "notched.toml")))
    assert MindzSight(table.plan).look(photo(table)) == table.truth()
    assert sight.look(photo(table)).why.key == "sight.other_board"


def test_either_decoder_alone_reads_the_cards(sight, monkeypatch):
    table = random_table(5)
    with monkeypatch.context() as patch:
        patch.setattr(codes, "_pyzbar", lambda: None)
        assert sight.look(photo(table)) == table.truth()
    if not codes.has_zbar():
        pytest.skip("the zbar library is not installed")
    monkeypatch.setattr(codes.zxingcpp, "read_barcodes", lambda *_, **__: [])
    assert sight.look(photo(table)) == table.truth()


@pytest.mark.parametrize("sleeve", COLOURS)
def test_a_hand_makes_it_unsure(sight, sleeve):
    assert sight.look(photo(on_their_starts(), hand=((200, 200), 60, sleeve))).why.key == "sight.covered"


def test_a_bot_between_circles_is_not_guessed(sight):
    table = on_their_starts()
    table.bots["red"] = ("", Spot(110, 192, 0))
    assert sight.look(photo(table)).why.key == "sight.between"


def painted(picture, centre, size, colour):
    corners = np.array(centre) + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * np.array(size) / 2
    return cv2.fillConvexPoly(picture, np.int32(renderer()._project(corners)), colour)


@pytest.mark.parametrize(
    ("centre", "size", "colour", "key"),
    [
        ((170, 370), (50, 50), (232, 236, 240), "sight.covered"),  # white paper over a Bot
        ((210, 250), (16, 16), (20, 150, 240), "sight.covered"),  # a sweet
        ((210, 250), (16, 16), (52, 48, 198), "sight.twice"),  # one in Mo's colour
        ((SLOTS[0][0], SLOTS[0][1] + 18), (44, 26), (232, 236, 240), "sight.slot"),  # paper over a code
        (DIE_PAD, (16, 16), (240, 240, 240), "sight.die"),  # a die with no pips
    ],
)
def test_what_cannot_be_explained_makes_it_unsure(sight, centre, size, colour, key):
    table = on_their_starts()
    table.lay(cards("Mo", "FWD"))
    assert sight.look(painted(photo(table), centre, size, colour)).why.key == key


def test_a_hidden_corner_costs_nothing(sight):
    table = random_table(2)
    assert sight.look(painted(photo(table), (60, 14), (160, 30), (60, 60, 60))) == table.truth()


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda p: np.full_like(p, 128), "sight.no_mat"),
        (lambda p: p[:1, :1], "sight.no_mat"),
        (lambda p: p[:, 400:].copy(), "sight.cut_off"),
        (lambda p: cv2.cvtColor(cv2.cvtColor(p, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR), "sight.no_colour"),
        (lambda p: p // 8, "sight.too_dark"),
    ],
)
def test_a_bad_view_is_named(sight, spoil, key):
    assert sight.look(spoil(photo(on_their_starts()))).why.key == key


def test_a_blue_bot_is_learnt_on_the_turquoise_start(sight, monkeypatch):
    monkeypatch.setitem(PAINTS, "turquoise", (200, 90, 35))
    table = on_their_starts()
    sight.look(photo(table), learn=True)
    table.put_bot("turquoise", "e4")
    assert sight.look(photo(table)) == replace(table.truth(), paints={"turquoise": "blue"})


def test_a_bot_that_lies_down_is_named(sight):
    table = on_their_starts()
    del table.bots["red"]
    assert sight.look(painted(photo(table), (130, 210), (17, 38), PAINTS["red"])).why.key == "sight.lying"


def test_cards_too_blurred_for_the_decoders_are_recognised(sight, monkeypatch):
    monkeypatch.setattr(codes, "_pyzbar", lambda: None)
    monkeypatch.setattr(codes.zxingcpp, "read_barcodes", lambda *_, **__: [])
    table = random_table(3)
    assert sight.look(cv2.GaussianBlur(photo(table), (0, 0), 1.2)) == table.truth()


def test_a_code_that_is_not_ours_is_not_taken_for_one_that_is(sight):
    table = on_their_starts()
    picture = photo(table)
    for down, row in enumerate(modules("NT1M-X-ZZ9")):
        for across, dark in enumerate(row):
            at = (SLOTS[0][0] + (across - 10) * 1.6, SLOTS[0][1] + (down - 10) * 1.6)
            painted(picture, at, (1.3, 1.3), (30, 30, 30) if dark else (235, 235, 235))
    assert sight.look(picture).why.key == "sight.slot"


def test_looking_only_at_what_changed_sees_the_same_as_looking_afresh(sight):
    table = random_table(1)
    changes = [
        lambda: table.roll(6),
        lambda: table.put_bot("red", "a1"),
        lambda: table.put_token("green", 0, "i9"),
        lambda: table.take(list(table.cards)[:1]),
        lambda: table.lay(cards("Po", "SHOOT")),
        lambda: table.bots.pop("red"),
    ]
    for n, change in enumerate([lambda: None] * 2 + changes):
        change()
        assert [sight.follow(photo(table), n + t) for t in (0, 0.2)][-1] == table.truth()
