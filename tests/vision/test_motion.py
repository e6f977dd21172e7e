import numpy as np

from firmware.devices.camera import Frame
from vision.motion import MOVING, Watcher


class CountingSight:
    field = np.array([(0, 0), (320, 0), (320, 360), (0, 360)])  # the left half

    def __init__(self):
        self.looks = 0

    def look(self, image, *, learn=False):
        self.looks += 1
        return int(image[20, 20, 0])


def picture(piece=0, at=10):
    image = np.full((360, 640, 3), 180, np.uint8)
    image[10:40, at : at + 30] = piece
    return image


def watch(pictures):
    watcher = Watcher(sight := CountingSight())
    return [watcher.watch(Frame(image, 0), n / 5, learn=False) for n, image in enumerate(pictures)], sight.looks


def test_a_still_table_is_looked_at_twice_and_then_left_alone():
    assert watch([picture()] * 20) == ([MOVING] + [0] * 19, 2)


def test_a_single_bad_frame_is_never_read():
    seen, _ = watch([picture()] * 4 + [picture(90)] + [picture()] * 3)
    assert seen[3:] == [0, MOVING, MOVING, 0, 0]


def test_people_beside_the_mat_do_not_disturb_it():
    seen, looks = watch([picture(at=400 + n % 2 * 100) for n in range(10)])
    assert (seen[1:], looks) == ([180] * 9, 2)


def test_a_picture_that_never_rests_is_still_read():
    seen, _ = watch([picture(at=100 + n % 2 * 100) for n in range(15)])
    assert seen[-1] == 180


def test_a_change_too_slow_to_be_motion_is_noticed():
    seen, _ = watch([picture(180 - 5 * min(n, 20)) for n in range(25)])
    assert seen[-1] < 100
