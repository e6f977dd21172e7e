import cv2
import numpy as np
import pytest

from firmware.devices.exposure import SETTLE, Exposure

HOLD = {"AeEnable": False, "AwbEnable": False, "AfMode": 0, "LensPosition": 1.5}


def scene(seed):
    patches = np.random.default_rng(seed).integers(60, 180, (9, 16, 3), np.uint8)
    return cv2.resize(patches, (128, 72), interpolation=cv2.INTER_NEAREST)


MAT = scene(0)


def with_arm(x):
    picture = MAT.copy()
    picture[20:, x : x + 24] = (40, 60, 220)
    return picture


class Camera:
    def __init__(self):
        self.exposure, self.frames, self.rng = Exposure(), 0, np.random.default_rng(1)

    def sees(self, picture, seconds, **metadata):
        """The controls that were set meanwhile."""
        metadata = {"ExposureTime": 20000, "AnalogueGain": 2.0, "LensPosition": 1.5, "AfState": 2} | metadata
        controls = []
        for _ in range(round(seconds * 10)):
            self.frames += 1
            noisy = np.clip(picture + self.rng.normal(0, 3, picture.shape), 0, 255).astype(np.uint8)
            controls.append(self.exposure.follow(noisy, metadata, self.frames / 10))
        return [*filter(None, controls)]


@pytest.fixture
def held():
    camera = Camera()
    assert camera.sees(MAT, 2) == [HOLD]
    return camera


def test_it_settles_for_a_moment_and_then_holds_for_good():
    camera = Camera()
    assert camera.sees(MAT, 1) == []
    assert camera.sees(MAT, 60) == [HOLD]


def test_it_waits_for_the_exposure_and_the_focus():
    camera = Camera()
    assert not any(camera.sees(MAT, 0.2, AnalogueGain=1.1**n) for n in range(10))
    assert camera.sees(MAT, 2, AfState=1) == []
    assert camera.sees(MAT, 0.5) == [HOLD]


def test_a_focus_that_hunts_for_ever_is_held_in_the_end():
    assert Camera().sees(MAT, 7, AfState=1) == [HOLD]


def test_a_passing_arm_changes_nothing(held):
    assert not any(held.sees(with_arm(x), 0.3) for x in [*range(0, 100, 8)] * 3)
    assert held.sees(MAT, 10) == []


def test_an_arm_that_rests_on_the_mat_changes_nothing(held):
    assert held.sees(with_arm(50), 20) == []


def test_a_short_shadow_changes_nothing(held):
    assert held.sees(MAT * 0.5, 2) + held.sees(MAT, 10) == []


@pytest.mark.parametrize(
    "room", [MAT * 0.6, MAT * 1.35, MAT * (0.9, 1, 1.1), scene(2)], ids=["darker", "brighter", "warmer", "moved"]
)
def test_a_changed_room_settles_again_once(held, room):
    assert held.sees(room, 30) == [SETTLE, HOLD]


def test_dusk_is_noticed_however_slowly_it_falls(held):
    assert [controls for n in range(30) for controls in held.sees(MAT * (1 - n / 100), 1)] == [SETTLE, HOLD]


def test_the_digital_gain_that_holding_takes_away_is_not_a_changed_room():
    camera = Camera()
    assert camera.sees(MAT, 2, DigitalGain=2.0) == [HOLD]
    assert camera.sees(MAT * 0.7, 30, DigitalGain=1.0) == []
