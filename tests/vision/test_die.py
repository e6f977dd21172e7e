import cv2
import numpy as np
import pytest

from engine.errors import NeurotableError
from vision.die import PER_MM, read_die, top_face

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}
WHITE, BLACK, RED, PAD = (235, 235, 235), (25, 25, 25), (30, 30, 190), (190, 150, 130)


def ground(side=200, colour=PAD):
    return np.full((side, side, 3), colour, np.uint8)


def draw_face(picture, pips, centre, across, down, body=WHITE, ink=BLACK, radius=0.36):
    """`across` and `down` run from the face's centre to its edges, as complex numbers."""

    def fill(outline, colour):
        at = centre + (outline.real * across + outline.imag * down) / 2
        cv2.fillPoly(picture, [np.int32(np.stack([at.real, at.imag], 1) * 16)], colour, cv2.LINE_AA, 4)

    fill(np.array([-2 - 2j, 2 - 2j, 2 + 2j, -2 + 2j]), body)
    for pip in pips:
        fill(complex(*pip) + radius * np.exp(2j * np.pi * np.arange(24) / 24), ink)
    return picture


def draw_die(picture, pips, centre=100 + 100j, width=64, turn=0.4, **looks):
    across = width / 2 * np.exp(1j * turn)
    return draw_face(picture, pips, centre, across, across * 1j, **looks)


def grainy(picture):
    noise = np.random.default_rng(1).normal(0, 4, picture.shape)
    return np.clip(cv2.GaussianBlur(picture, (0, 0), 0.8) + noise, 0, 255).astype(np.uint8)


def on_the_table(picture, lean=0j):
    return top_face(grainy(picture), np.ones(picture.shape[:2], np.uint8), np.array([lean.real, lean.imag]))


@pytest.mark.parametrize("count", PIPS)
class TestEveryFace:
    @pytest.mark.parametrize(
        "looks",
        [{"width": 28}, {"width": 130, "turn": 1.1}, {"body": RED, "ink": WHITE, "radius": 0.25}, {"radius": 0.48}],
    )
    def test_in_a_photo(self, count, looks):
        assert read_die(grainy(draw_die(ground(), PIPS[count], **looks))) == count

    def test_on_the_table_with_its_place_and_size(self, count):
        face = on_the_table(draw_die(ground(), PIPS[count], 90 + 110j, 16 * PER_MM))
        assert face.pips == count
        assert face.centre * PER_MM == pytest.approx((90, 110), abs=2)
        assert face.size == pytest.approx(16, abs=3)

    @pytest.mark.parametrize("turn", [0, 0.3, 0.8])
    def test_beside_any_side_face(self, count, turn):
        lean, across = 0.6 + 0j, 32 * np.exp(1j * turn)
        for side in PIPS.keys() - {count, 7 - count}:
            picture = ground()
            for out, pips in ((-across, side), (across * 1j, min(PIPS.keys() - {count, 7 - count, side, 7 - side}))):
                draw_face(picture, PIPS[pips], 110 + 100j + out - 32 * lean, out * 1j, 32 * lean, body=(205, 205, 205))
            assert on_the_table(draw_die(picture, PIPS[count], 110 + 100j, turn=turn), lean).pips == count


def test_a_narrow_six_is_not_a_four():
    assert read_die(grainy(draw_die(ground(), [(x * 0.55, y) for x, y in PIPS[6]]))) == 6


def test_a_small_dark_die_is_not_a_pip():
    assert read_die(grainy(draw_die(ground(colour=WHITE), PIPS[5], width=36, body=BLACK, ink=WHITE))) == 5


def test_a_speck_is_not_a_one():
    assert read_die(grainy(cv2.circle(ground(), (90, 90), 6, BLACK, -1))) is None


def test_two_dice_are_not_guessed_between():
    picture = draw_die(draw_die(ground(), PIPS[6], 50 + 50j), PIPS[1], 145 + 145j)
    assert on_the_table(picture) is None
    assert read_die(grainy(picture)) is None


@pytest.mark.parametrize("shape", [(1, 1), (2, 900, 3), (150, 150, 3)])
def test_noise_holds_no_die(shape):
    assert read_die(np.random.default_rng(1).integers(0, 256, shape, np.uint8)) is None


def test_an_empty_pad_has_no_face():
    assert on_the_table(ground()) is None


@pytest.mark.parametrize("conversion", [cv2.COLOR_BGR2GRAY, cv2.COLOR_BGR2BGRA])
def test_grey_and_bgra_are_read(conversion):
    assert read_die(cv2.cvtColor(draw_die(ground(), PIPS[3]), conversion)) == 3


def test_what_is_no_image_is_refused():
    with pytest.raises(NeurotableError, match="array of pixels"):
        read_die(None)
