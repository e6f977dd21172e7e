import numpy as np
import pytest

from engine.mindz.rules.board import place_of
from tests.vision.test_boxed import PLAN, camera, table
from vision.circles import find_lattice, lattice_between

CELLS = {(x, PLAN.board.rows - 1 - y) for x, y in map(place_of, PLAN.board.circles)}


@pytest.mark.slow
@pytest.mark.parametrize("room", [{}, {"turn": 20, "tilt": 22}, {"size": (1280, 720), "light": (0.4, 0.45, 0.5)}])
@pytest.mark.parametrize("sheet", [False, True])
def test_the_circles_are_found_and_the_gaps_left_out(room, sheet):
    found = find_lattice(camera(sheet, **room)(table()))
    assert (found.columns, found.rows, found.circles) == (7, 7, CELLS)


@pytest.mark.parametrize("spread", [1, 255])
def test_a_photo_without_circles_has_no_grid(spread):
    assert find_lattice(np.random.default_rng(0).integers(0, spread, (500, 800, 3), np.uint8)) is None


def test_four_corners_in_any_order_give_the_grid():
    corners = np.array([(700, 420), (100, 100), (110, 400), (690, 90)])
    grid = lattice_between(corners, 7, 4, (800, 500))
    assert np.allclose(grid.pose.to_frame(np.array([(0, 0), (6, 0), (0, 3)])), corners[[1, 3, 2]], atol=0.1)
    assert lattice_between(corners[[0, 1, 2, 2]], 7, 4, (800, 500)) is None
