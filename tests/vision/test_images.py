from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pillow_heif
import pytest

from engine.errors import NeurotableError
from vision.images import load_photo

PICTURE = np.random.default_rng(0).integers(0, 255, (6, 9, 3), np.uint8)


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        (PICTURE.astype(np.uint16) * 257, PICTURE),
        (np.dstack([PICTURE, np.full((6, 9), 255, np.uint8)]), PICTURE),
        (PICTURE[..., 0].astype(np.uint16) * 257, PICTURE[..., [0, 0, 0]]),
    ],
    ids=["16 bits", "alpha", "16-bit grey"],
)
def test_other_kinds_of_png_read_like_a_plain_one(tmp_path, saved, expected):
    cv2.imwrite(str(tmp_path / "a.png"), saved)
    assert np.array_equal(load_photo(tmp_path / "a.png"), expected)


def test_a_phone_photo_is_turned_as_its_exif_says(tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    PIL.Image.fromarray(np.rot90(PICTURE[..., ::-1])).save(tmp_path / "a.png", exif=exif)
    assert np.array_equal(load_photo(tmp_path / "a.png"), PICTURE)


def test_a_huge_photo_is_refused_before_it_is_decoded(tmp_path):
    (tmp_path / "a.ppm").write_bytes(b"P6 9000 8000 255 ")
    with pytest.raises(NeurotableError, match="64 megapixels"):
        load_photo(tmp_path / "a.ppm")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_heic_photo_is_turned_upright_once(tmp_path, orientation):
    pixels = np.zeros((64, 128, 3), np.uint8)
    pixels[:32, :32] = (255, 0, 0)
    photo, exif = PIL.Image.fromarray(pixels), PIL.Image.Exif()
    exif[0x0112] = orientation
    photo.save(tmp_path / "a.png", exif=exif)
    pillow_heif.from_pillow(photo).save(tmp_path / "a.heic", exif=exif.tobytes())
    assert cv2.absdiff(load_photo(tmp_path / "a.heic"), load_photo(tmp_path / "a.png")).mean() < 3


@pytest.mark.parametrize("kept", [20, 300, 9000])
def test_a_heic_photo_that_is_cut_off_is_refused(tmp_path, kept):
    (tmp_path / "a.heic").write_bytes((Path(__file__).parents[1] / "data" / "photo.heic").read_bytes()[:kept])
    with pytest.raises(NeurotableError, match=r"a\.heic is (cut off|not an image)"):
        load_photo(tmp_path / "a.heic")
