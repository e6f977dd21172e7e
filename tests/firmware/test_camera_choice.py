import threading

import numpy as np
import pytest

from engine.events import Setup
from engine.i18n.messages import message
from engine.mindz.sighting import Sighting
from engine.sighting import Unsure
from firmware.devices import sources
from firmware.devices.camera import CameraError, Frame
from firmware.devices.camera_choice import CameraChoice
from firmware.devices.sources import CameraSource
from firmware.table.loop import TableLoop
from firmware.table.workers import AtOnce
from tests.support import FakeClock
from vision.sight import MatView

NONE, PART, WHOLE = MatView
WEBCAM, LAPTOP = "usb:2", "usb:0"


class Desk:
    """Cameras whose pictures hold only which of them it was, and how much of the mat it saw."""

    def __init__(self, told):
        self.told, self.clock, self.views = told, FakeClock(), {WEBCAM: NONE, LAPTOP: NONE}
        self.filming, self.opened, self.frames, self.shown = None, [], [], set()
        self.choice = CameraChoice(self)
        told.view_in, told.look, told.settled = self.view_in, self.look, False
        told.seen = Sighting({"turquoise": "d1", "red": "a6"})

    def to_try(self):
        return list(self.views)

    def is_there(self, name):
        return True

    def open(self, name):
        assert self.filming is None
        if name not in self.views:
            raise CameraError(f"{name} is not plugged in")
        self.filming = name
        self.opened.append(name)
        return self

    def read(self):
        if self.filming not in self.views:
            raise CameraError(f"{self.filming} has stopped")
        self.clock.sleep(0.125)
        self.frames.append(self.filming)
        return Frame(
            np.full((9, 16, 3), (self.views[self.filming], int(self.filming[4:]), 0), np.uint8), self.clock.now
        )

    def close(self):
        self.filming = None

    def view_in(self, image):
        return MatView(image[0, 0, 0])

    def look(self, image, *, learn=False):
        self.shown.add(f"usb:{image[0, 0, 1]}")
        return self.told.seen if self.view_in(image) is WHOLE else Unsure(message("sight.no_mat"))

    def run(self, story):
        """The story yields the seconds that pass before it goes on."""
        stop, until = threading.Event(), [0]

        def beat():
            if self.clock.now >= until[0] and not stop.is_set():
                if seconds := next(story, None):
                    until[0] = self.clock.now + seconds
                else:
                    stop.set()

        frames = CameraSource(self.choice.open, live=True, choice=self.choice)
        TableLoop(self.told.table, frames, stop, self.clock, beat=beat, new_worker=AtOnce).run()
        assert self.filming is None

    def begin_a_match(self):
        self.told.table.start(Setup("1.1", ("turquoise", "red")))


@pytest.fixture
def desk(told):
    return Desk(told)


def test_no_other_camera_is_opened_if_the_likeliest_sees_the_mat(desk):
    desk.views[WEBCAM] = WHOLE
    desk.run(iter([40]))
    assert desk.opened == [WEBCAM]


@pytest.mark.parametrize(("webcam", "laptop"), [(NONE, WHOLE), (PART, WHOLE), (NONE, PART)])
def test_the_camera_that_sees_most_is_taken(desk, webcam, laptop):
    def story():
        yield 20
        assert desk.filming == LAPTOP and desk.told.state["mat_seen"] == (laptop is WHOLE)

    desk.views = {WEBCAM: webcam, LAPTOP: laptop}
    desk.run(story())


def test_while_none_sees_the_mat_the_others_get_rare_glimpses_until_it_is_put_down(desk):
    def story():
        yield 120
        assert desk.shown == {WEBCAM}
        assert desk.opened.count(LAPTOP) == 6 and desk.frames.count(LAPTOP) == 6 * 15
        desk.views[LAPTOP] = WHOLE
        yield 33
        assert (desk.filming, desk.told.state["doubt"]) == (LAPTOP, None)

    desk.run(story())


def test_a_camera_that_is_alone_is_never_interrupted(desk):
    del desk.views[WEBCAM]
    desk.run(iter([40]))
    assert desk.opened == [LAPTOP]


def test_a_match_on_the_screen_needs_no_search(desk):
    desk.told.table.start(Setup("1.1", ("turquoise", "red"), screen=True))
    desk.run(iter([40]))
    assert desk.opened == [WEBCAM]


@pytest.mark.parametrize(("in_a_match", "last"), [(True, WEBCAM), (False, LAPTOP)])
def test_a_covered_mat_changes_the_camera_only_between_matches(desk, in_a_match, last):
    def story():
        yield 5
        desk.views = {WEBCAM: NONE, LAPTOP: WHOLE}
        yield 20
        assert desk.opened == [WEBCAM]
        yield 50
        assert set(desk.opened) == {WEBCAM, last} and desk.filming == last

    desk.views[WEBCAM] = WHOLE
    if in_a_match:
        desk.begin_a_match()
    desk.run(story())


@pytest.mark.parametrize("comes_back_as", [WEBCAM, "usb:4"])
def test_a_webcam_that_is_pulled_out_in_mid_match_is_waited_for(desk, comes_back_as):
    def story():
        yield 5
        desk.views = {LAPTOP: PART}
        yield 70
        assert "usb:2 is not plugged in" in desk.told.state["doubt"] and desk.shown == {WEBCAM}
        assert desk.opened.count(LAPTOP) <= 4
        desk.views[comes_back_as] = WHOLE
        yield 5
        assert (desk.filming, desk.told.state["doubt"]) == (comes_back_as, None)

    desk.views[WEBCAM] = WHOLE
    desk.begin_a_match()
    desk.run(story())


def test_doctor_does_not_wait_and_see(desk):
    desk.views[LAPTOP] = WHOLE
    desk.choice.choose_now(desk.view_in)
    assert desk.choice.open().filming == LAPTOP


@pytest.mark.parametrize(
    ("names", "fixed", "order"),
    [
        pytest.param(["Integrated", "C920"], None, [1, 0], id="the first is a laptop's"),
        pytest.param(["Integrated", "Integrated", "C920"], None, [2, 0, 1], id="with an infrared one"),
        pytest.param(["C920", "Integrated"], 1, [0, 1], id="the firmware knows better"),
    ],
)
def test_a_laptop_s_own_camera_is_tried_last(monkeypatch, tmp_path, names, fixed, order):
    for number in range(len(names)):
        (tmp_path / f"video{number}/device").mkdir(parents=True)
        (tmp_path / f"video{number}/removable").write_text("fixed\n" if number == fixed else "unknown\n")
    monkeypatch.setattr(sources, "VIDEO_DEVICES", tmp_path)
    monkeypatch.setattr(sources, "plugged_in", lambda: {f"usb:{n}": name for n, name in enumerate(names)})
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert sources._OwnCameras((640, 480), FakeClock(), 50).to_try() == [f"usb:{n}" for n in order]
