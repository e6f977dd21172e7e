import cv2
import numpy as np
import pytest

from firmware.devices.exposure import SETTLE, Exposure

HOLD_LIGHT, HOLD_LENS = {"AeEnable": False, "AwbEnable": False}, {"AfMode": 0, "LensPosition": 1.5}
HOLD = [HOLD_LENS, HOLD_LIGHT]
STOP, SEEK = {"AfMode": 0}, {"AfMode": 2}
IDLE, SCANNING, FAILED = 0, 1, 3


def scene(seed):
    patches = np.random.default_rng(seed).integers(60, 180, (9, 16, 3), np.uint8)
    return cv2.resize(patches, (128, 72), interpolation=cv2.INTER_NEAREST)


MAT = scene(0)
BLURRED = cv2.GaussianBlur(MAT, (0, 0), 1.5)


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
    assert camera.sees(MAT, 2) == HOLD
    return camera


def test_it_settles_for_a_moment_and_then_holds_for_good():
    camera = Camera()
    assert camera.sees(MAT, 0.8) == []
    assert camera.sees(MAT, 60) == HOLD


def test_it_waits_for_the_exposure_and_the_focus():
    camera = Camera()
    assert not any(HOLD_LIGHT in camera.sees(MAT, 0.2, AnalogueGain=1.1**n, AfState=IDLE) for n in range(10))
    assert camera.sees(MAT, 2, AfState=SCANNING) == []
    assert camera.sees(MAT, 2) == [HOLD_LIGHT, HOLD_LENS]


def test_a_long_scan_is_left_to_finish():
    camera = Camera()
    assert camera.sees(BLURRED, 12, AfState=SCANNING, LensPosition=9.0) == [HOLD_LIGHT]
    assert camera.sees(MAT, 10) == [HOLD_LENS]


@pytest.mark.parametrize("state", [FAILED, IDLE])
def test_a_failed_focus_is_never_held_and_is_tried_again_less_and_less_often(state):
    camera = Camera()
    assert camera.sees(BLURRED, 6, AfState=state, LensPosition=12.0) == [HOLD_LIGHT, STOP, SEEK]
    assert camera.sees(BLURRED, 60, AfState=state, LensPosition=12.0) == [STOP, SEEK] * 2
    assert camera.sees(MAT, 10) == [HOLD_LENS]


def test_a_lens_that_still_creeps_is_not_held():
    """libcamera says Focused as soon as a step is below its slew limit."""
    camera = Camera()
    assert [set_ for n in range(30) for set_ in camera.sees(MAT, 0.1, LensPosition=4.5 - n / 10)] == [HOLD_LIGHT]


def test_a_lasting_blur_is_focused_again_and_the_light_stays_held(held):
    assert held.sees(BLURRED, 2) + held.sees(MAT, 2) == []
    assert held.sees(BLURRED, 3.5, AfState=IDLE) == [SEEK]
    assert held.sees(MAT, 10) == [HOLD_LENS]


def test_a_blur_that_focusing_does_not_cure_is_tried_once(held):
    assert held.sees(BLURRED, 60) == [SEEK, HOLD_LENS]


def test_a_blurred_head_over_half_the_mat_moves_no_lens(held):
    assert held.sees(np.hstack([BLURRED[:, :80], MAT[:, 80:]]), 20) == []


def test_a_bare_tabletop_is_never_blurred():
    assert Camera().sees(np.full_like(MAT, 120), 20) == HOLD


def test_a_module_without_a_motor_gets_no_focus_controls():
    exposure = Exposure()
    assert [*filter(None, (exposure.follow(MAT, {}, n / 10) for n in range(100)))] == [HOLD_LIGHT]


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
    assert held.sees(room, 30) == [SETTLE, *HOLD]


def test_dusk_is_noticed_however_slowly_it_falls(held):
    assert [controls for n in range(30) for controls in held.sees(MAT * (1 - n / 100), 1)] == [SETTLE, *HOLD]


def test_the_digital_gain_that_holding_takes_away_is_not_a_changed_room():
    camera = Camera()
    assert camera.sees(MAT, 2, DigitalGain=2.0) == HOLD
    assert camera.sees(MAT * 0.7, 30, DigitalGain=1.0) == []
