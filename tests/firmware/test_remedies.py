from types import SimpleNamespace

import pytest

from firmware.devices.camera import CameraError
from firmware.settings import Settings, TableSettings
from firmware.setup import checks, remedies


@pytest.mark.parametrize(
    ("system", "has_apt", "cure"),
    [
        ("linux", True, "sudo apt install libzbar0 espeak-ng alsa-utils"),
        ("linux", False, "this system's package manager"),
        ("darwin", True, "brew install zbar"),  # Java has a program of that name there
        ("win32", False, "Visual C++ Redistributable"),
    ],
)
def test_a_missing_library_is_installed_in_the_system_s_own_way(monkeypatch, system, has_apt, cure):
    monkeypatch.setattr(remedies, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr("shutil.which", lambda name: has_apt and name == "apt")
    monkeypatch.setattr(checks, "has_zbar", lambda: False)
    fix = checks.libraries(Settings(TableSettings(speaker="on"))).fix
    assert cure in fix and ("apt " in fix) == ("apt " in cure)


@pytest.mark.parametrize(("system", "cure"), [("linux", "reseat"), ("darwin", "Privacy"), ("win32", "desktop apps")])
def test_so_is_a_camera_brought_back(monkeypatch, system, cure):
    def refuse():
        raise CameraError("there is none")

    monkeypatch.setattr(remedies, "sys", SimpleNamespace(platform=system))
    assert cure in next(checks.camera_and_view(refuse, None)).fix
