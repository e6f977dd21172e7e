import cv2
import numpy as np
import pytest
import segno

from engine.errors import NeurotableError
from vision import codes
from vision.codes import coax_codes, find_codes, read_codes


def drawn(text, module=4):
    dark = np.pad(np.array(segno.make_qr(text, encoding="utf-8").matrix, np.uint8), 4)
    return np.kron(255 - 255 * dark, np.ones((module, module), np.uint8))


@pytest.fixture(params=["with zbar", "without zbar"])
def either_way(request, monkeypatch):
    if request.param == "without zbar":
        monkeypatch.setattr(codes, "_pyzbar", lambda: None)
    elif not codes.has_zbar():
        pytest.skip("the zbar library is not installed")


@pytest.mark.parametrize("text", ["FWD", "two\r\nlines\r\n", "Grüße, é", "a\x1db"])
def test_the_text_is_exact_and_given_once(text, either_way):
    assert read_codes(drawn(text)) == [text]


def test_every_code_is_read(either_way):
    assert sorted(read_codes(np.hstack([drawn("one"), drawn("two"), drawn("one")]))) == ["one", "two"]


def test_a_code_too_blurred_for_one_pass_is_read(either_way):
    blurred = cv2.GaussianBlur(drawn("blurred"), (0, 0), 2.4)
    assert not find_codes(blurred)
    assert read_codes(blurred) == ["blurred"]


def test_a_code_says_where_it_is(either_way):
    for code in [*find_codes(drawn("here")), next(coax_codes(drawn("here"), 4))]:
        assert code.corners.mean(0) == pytest.approx((58, 58), abs=2)


def test_grey_colour_and_clear_grounds_are_all_read():
    grey = drawn("any")
    black = np.zeros_like(grey)
    for channels in ([grey], [grey] * 3, [grey] * 3 + [black], [grey] * 3 + [~black], [black] * 3 + [~grey]):
        assert read_codes(np.rot90(np.dstack(channels))) == ["any"]


@pytest.mark.parametrize("shape", [(1, 1), (1, 500, 3), (90, 90, 3)])
def test_noise_holds_no_code(shape):
    assert read_codes(np.random.default_rng(1).integers(0, 256, shape, np.uint8)) == []


@pytest.mark.parametrize("shape", [(), (9,), (0, 9, 3), (9, 9, 2), (2, 9, 9, 3)])
def test_an_array_of_another_shape_is_refused(shape):
    with pytest.raises(NeurotableError, match="not a grey, BGR or BGRA image"):
        read_codes(np.zeros(shape, np.uint8))


@pytest.mark.parametrize("thing", [None, "photo.jpg", np.zeros((9, 9))])
def test_what_is_no_image_is_refused(thing):
    with pytest.raises(NeurotableError, match="must be"):
        read_codes(thing)
