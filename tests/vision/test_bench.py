"""amai!'s sight, on rendered frames."""

import weakref
from functools import cache
from itertools import count
from random import Random

import cv2
import numpy as np
import pytest

from engine.amai.rules.cards import EVENT, PLAYERS, SYSTEM, Card, sheet_of, small_cards
from engine.amai.rules.contentfile import shipped
from engine.amai.sighting import Sighting
from engine.mindz.rules.boardfile import classic
from engine.mindz.rules.cards import deck
from engine.sighting import Unsure
from kit.amai.payloads import payload
from kit.amai.plan import SLOTS, is_large
from kit.codes import CODE_MM, modules
from kit.mindz.plan import Plan
from kit.mindz.prints import card_pictures
from kit.paper import pages
from kit.raster import rasterise
from neurotable.games.amai import amai
from neurotable.sim.amai.bench import SimBench, random_bench
from neurotable.sim.amai.render import BenchRenderer
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import PIECE_PER_MM, Room
from vision.amai.sight import AmaiSight
from vision.cards import CardReader
from vision.mindz.sight import MindzSight
from vision.sight import MatView

ROOMS = {
    "plain": Room(size=(1280, 800)),
    "dim": Room(size=(1280, 720), tilt=12, light=(0.3, 0.38, 0.45), noise=4),
    "tilted": Room(tilt=25, turn=176),
}
DATA, LEGAL, RED = Card("Data", 39), Card("Legal", 2), sheet_of("red")


@cache
def renderer(room="plain"):
    return BenchRenderer(shipped(), ROOMS[room])


def photo(bench, room="plain", hand=None):
    return renderer(room).frame(renderer(room).still(bench), hand)


def bench_with(*things):
    """Each is a card, where it lies and, if it is turned, how far."""
    bench = SimBench(Random(1))
    for thing in things:
        bench.put(*thing)
    return bench


@pytest.fixture(scope="module")
def sight():
    return AmaiSight()


@pytest.fixture(scope="module")
def say():
    voice = amai().voice
    return lambda seen: voice.say(seen.why)


@pytest.mark.parametrize("room", ROOMS)
def test_full_and_empty_benches_are_read(sight, room):
    for bench in (*(random_bench(Random(seed)) for seed in range(3)), bench_with()):
        assert sight.look(photo(bench, room)) == bench.truth()


def test_a_card_is_where_its_middle_is_whatever_its_size_and_its_turn(sight):
    # The first two have their codes in other places than their middles.
    bench = bench_with((DATA, (250, 96)), (Card(SYSTEM, 7), (380, 300), -90), (LEGAL, (70, 330), 137))
    assert sight.look(photo(bench)).cards == (("system", LEGAL), ("Sound", DATA), ("Robotics", Card(SYSTEM, 7)))


def test_sheets_in_a_ragged_row_are_read_from_left_to_right(sight):
    order = PLAYERS[::-1]
    bench = bench_with(*((sheet_of(player), (85 + n * 104, 260 - n * 25)) for n, player in enumerate(order)))
    assert sight.look(photo(bench)).sheets == list(order)


@pytest.mark.parametrize("sleeve", ["red", "yellow"])
def test_a_hand_is_named_with_its_place(sight, say, sleeve):
    seen = sight.look(photo(bench_with((DATA, (230, 66))), hand=((440, 282), 0, sleeve)))
    assert say(seen) == "Something is in my way among the lost cards."
    assert any(note.doubt for note in sight.notes)


@pytest.mark.parametrize("card", [DATA, Card("Sound", 1), RED])
def test_a_face_down_card_is_a_doubt(sight, say, card):
    bench = bench_with((card, (279, 210)))
    bench.face_down.add(card)
    assert " lane" in say(sight.look(photo(bench)))


@pytest.mark.parametrize("offset", [(0, 20), (20, 0), (-14, 14)])
def test_a_card_with_another_over_its_code_is_a_doubt(sight, offset):
    bench = bench_with((DATA, (279, 210)), (LEGAL, (279 + offset[0], 210 + offset[1])))
    assert isinstance(sight.look(photo(bench)), Unsure)


def test_a_card_on_top_of_a_sheet_is_read_or_if_face_down_a_doubt(sight, say):
    bench = bench_with((RED, (80, 120)), (DATA, (80, 96)))
    assert sight.look(photo(bench)) == bench.truth()
    bench.face_down.add(DATA)
    assert "in the place for the sheet" in say(sight.look(photo(bench)))


def with_a_thing(colour, half):
    picture, corners = photo(bench_with()), np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half + (487, 174)
    return cv2.fillConvexPoly(picture, np.int32(renderer()._project(corners)), colour)


def test_a_tissue_that_could_hide_a_card_is_a_doubt(sight, say):
    assert "among the discards" in say(sight.look(with_a_thing((235, 235, 235), 35)))


def test_a_sweet_that_could_hide_none_does_not_matter(sight):
    assert sight.look(with_a_thing((40, 40, 200), 9)) == Sighting()


def test_a_card_of_the_other_game_is_a_doubt(sight):
    stage = BenchRenderer(shipped(), ROOMS["dim"])
    for picture in card_pictures(deck("red")[::11], PIECE_PER_MM):
        stage._picture = lambda card, back, picture=picture: cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
        assert isinstance(sight.look(stage.frame(stage.still(bench_with((DATA, (279, 210)))))), Unsure)


def test_each_sight_names_the_other_games_mat(sight):
    plan = Plan(classic())
    assert MindzSight(plan).look(photo(bench_with())).why.key == "sight.other_game"
    assert sight.look(Renderer(plan, Room()).still(SimTable(plan, Random(1)))).why.key == "sight.other_game"


def followed(sight, bench, clock):
    return [sight.follow(photo(bench), next(clock)) for _ in range(2)][-1]


def test_only_the_part_that_changed_is_searched(monkeypatch):
    sight, bench, tried = AmaiSight(), bench_with((LEGAL, (80, 120)), (DATA, (181, 66))), []
    followed(sight, bench, clock := count(0, 0.2))
    read = CardReader.read
    monkeypatch.setattr(CardReader, "read", lambda reader, at: tried.append(at) or read(reader, at))
    assert (followed(sight, bench, clock), tried) == (bench.truth(), [])
    bench.lay(Card(EVENT, 3), "event")
    assert followed(sight, bench, clock) == bench.truth()
    assert tried and all(x > 350 and y > 250 for x, y in tried)


def test_a_card_that_is_swapped_for_its_like_is_noticed():
    sight, bench, clock = AmaiSight(), bench_with((DATA, (181, 66))), count(0, 0.2)
    for _ in range(2):
        followed(sight, bench, clock)
    bench.cards = {Card("Data", 38): bench.cards[DATA]}
    assert followed(sight, bench, clock) == Sighting((("Sound", Card("Data", 38)),))


def boxed_card(card, back):
    """Larger than the kit's, dark, and with a sticker in its middle."""
    size = (100, 140) if is_large(card) else (59, 91)

    def draw(pen):
        pen.box(0, 0, *size, "#40208a" if back else "#e0703a")
        if not back:
            pen.circle(0, -30, 12, "#203050")
            pen.box(0, 0, 46, 42, "#ffffff")
            pen.modules(0, 0, CODE_MM, modules(payload(card)))

    return cv2.cvtColor(rasterise(pages("card", size, [draw]), PIECE_PER_MM)[0], cv2.COLOR_BGR2BGRA)


@pytest.mark.slow
@pytest.mark.parametrize("room", ["plain", "dim"])
def test_stickered_cards_are_read_as_they_come_and_go(room):
    stage, sight, bench = BenchRenderer(shipped(), ROOMS[room]), AmaiSight(stickers=True), bench_with()
    stage._picture = boxed_card
    spots = [SLOTS["sheet"][0], (185, 138), (248, 138), (311, 138), (470, 210), (470, 345)]
    for card, at in zip([RED, *small_cards()[::30]], spots, strict=True):
        bench.put(card, at)
        assert sight.look(stage.frame(stage.still(bench))) == bench.truth()
    bench.take([small_cards()[30]])
    assert sight.look(stage.frame(stage.still(bench))) == bench.truth()
    assert isinstance(sight.look(stage.frame(stage.still(bench), ((185, 138), 90, "red"))), Unsure)
    bench.face_down.add(small_cards()[60])
    assert isinstance(sight.look(stage.frame(stage.still(bench))), Unsure)


def test_sight_keeps_no_frame_that_it_has_read():
    sight, frame = AmaiSight(), photo(random_bench(Random(1)))
    kept = weakref.ref(frame)
    sight.follow(frame, 0)
    del frame
    assert sight.notes
    assert kept() is None


@pytest.mark.slow
def test_a_picture_shows_all_of_the_game_s_mat_or_a_part_or_none():
    picture = renderer().frame(renderer().still(SimBench(Random(1))))
    pictures = (picture, picture[:, :700], np.full_like(picture, 90))
    assert [AmaiSight().view_in(image) for image in pictures] == [MatView.WHOLE, MatView.PART, MatView.NONE]
    assert MindzSight(Plan(classic())).view_in(picture) is MatView.PART
