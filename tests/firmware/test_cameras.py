import sys
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from firmware.devices.camera import CameraError
from firmware.devices.films import Paced, open_film
from firmware.devices.picamera import PiCamera
from firmware.devices.sources import source
from firmware.devices.usb import UsbCamera
from tests.support import FakeClock


def write_video(path, rate, seconds):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (64, 48))
    for n in range(rate * seconds):
        writer.write(np.random.default_rng(n).integers(0, 255, (48, 64, 3), np.uint8))
    writer.release()
    return path


@pytest.mark.parametrize(("rate", "frames"), [(5, 10), (30, 20)])
def test_a_video_gives_at_most_ten_frames_a_second_on_its_own_clock(tmp_path, rate, frames):
    times = [frame.t for frame in iter(open_film(write_video(tmp_path / "a.avi", rate, 2)).read, None)]
    assert times == pytest.approx(np.arange(frames) * 2 / frames)


def test_a_cut_off_video_is_not_taken_for_a_whole_one(tmp_path):
    path = write_video(tmp_path / "a.avi", 5, 20)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(CameraError, match="cut off"):
        list(iter(open_film(path).read, None))


def test_photos_come_in_the_order_that_people_number_them(tmp_path):
    for name, grey in (("10.PNG", 3), ("2.png", 2), ("1.png", 1)):
        cv2.imwrite(str(tmp_path / name), np.full((4, 4, 3), grey, np.uint8))
    (tmp_path / "._1.png").write_text("left by a Mac")
    (tmp_path / "notes.txt").write_text("")
    assert [*dict.fromkeys(frame.image[0, 0, 0] for frame in iter(open_film(tmp_path).read, None))] == [1, 2, 3]


def test_a_film_is_played_at_its_own_speed(tmp_path):
    clock = FakeClock()
    list(iter(Paced(open_film(write_video(tmp_path / "a.avi", 5, 2)), clock).read, None))
    assert clock.now == pytest.approx(1.8)


def test_a_usb_camera_gives_its_newest_frame_and_says_when_it_stops(monkeypatch):
    clock, taken, pulled = FakeClock(), threading.Event(), threading.Event()

    def grab():
        clock.sleep(1)
        if clock.now > 5:
            taken.set()
            return not pulled.wait(5)
        return True

    capture = MagicMock(grab=grab, retrieve=lambda: (True, np.zeros((2, 2, 3))))
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: capture)
    camera = UsbCamera(0, (1920, 1080), clock)
    taken.wait(5)
    assert camera.read().t == 5
    pulled.set()
    with pytest.raises(CameraError, match="stopped sending"):
        camera.read()
    camera.close()
    capture.release.assert_called_once()


def test_a_pi_camera_uses_the_whole_sensor_and_gives_blue_first(monkeypatch):
    fake = MagicMock(sensor_resolution=(4608, 2592), camera_controls={"AfMode": None})
    fake.create_video_configuration.return_value = {}
    fake.capture_array.side_effect = [np.array([[[1, 2, 3, 255]]], np.uint8), TimeoutError()]
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=lambda: fake))
    camera = PiCamera((2304, 1296), FakeClock())
    assert fake.create_video_configuration.call_args.kwargs["sensor"] == {"output_size": (2304, 1296)}
    fake.configure.assert_called_once_with({"controls": {"AfMode": 2}})
    assert camera.read().image.tolist() == [[[3, 2, 1]]]
    with pytest.raises(CameraError, match="stopped sending"):
        camera.read()


def test_a_missing_camera_is_an_error_only_when_it_is_opened(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    for name, cause in (("picamera", "picamera2 cannot be loaded"), ("usb:63", "not plugged in")):
        frames = source(name, (640, 480), FakeClock())
        with pytest.raises(CameraError, match=cause):
            frames.open()
