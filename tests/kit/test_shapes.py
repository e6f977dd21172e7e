"""Colour is never the only clue to whose a token is."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest

from engine.mindz.rules.cards import COLOURS
from kit.mindz.mascots import outline
from kit.mindz.plan import TOKEN_MM, TOKEN_RING_MM
from kit.mindz.prints import token_pictures
from kit.paper import pages
from kit.raster import rasterise

PER_MM = 10


def ink(picture):
    return picture[..., :3].max(axis=2) < 110


@pytest.fixture(scope="module")
def outlines():
    pdf = pages("shapes", (TOKEN_MM, TOKEN_MM), [partial(outline, colour=colour) for colour in COLOURS])
    return dict(zip(COLOURS, map(ink, rasterise(pdf, PER_MM)), strict=True))


def test_the_shapes_differ(outlines):
    for one, other in combinations(outlines.values(), 2):
        assert (one & other).sum() < 0.4 * one.sum()


@pytest.mark.parametrize("colour", COLOURS)
def test_each_token_shows_its_shape_clear_of_the_ring(colour, outlines):
    shape = outlines[colour]
    reach = np.hypot(*(np.argwhere(shape) / PER_MM - TOKEN_MM / 2).T).max()
    assert reach < TOKEN_RING_MM[0]
    for picture in token_pictures(colour, PER_MM):
        assert ink(picture)[shape].mean() > 0.85
