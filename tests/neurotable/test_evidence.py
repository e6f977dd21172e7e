"""Photos and bug reports, from rendered frames."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from engine.mindz.boardfile import classic
from engine.mindz.position import Position
from firmware.devices.camera import Frame
from firmware.table import reel
from firmware.table.feed import MakeReport
from kit.mindz.plan import Plan
from neurotable.cli import main
from neurotable.sim import render
from neurotable.sim.film import FRAME_RATE, film
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from vision.images import decode_photo


def test_photos_show_no_room_and_a_report_replays_its_verdicts(table, library, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(render, "WOOD", (240, 0, 240))
    monkeypatch.setattr(reel, "MOST_CUTS", 12)  # so the report begins in mid-turn
    plan = Plan(classic())
    sim = SimTable(plan, Random(1))
    acts = islice(Script(sim, Position.start("1.1", ["red", "green"]), 1).acts(), 14)
    for n, image in enumerate(film(sim, acts, Renderer(plan, render.Room(size=(1280, 800), turn=4)))):
        table.see(Frame(image, n / FRAME_RATE))
    photos = [decode_photo(jpeg, "photo") for jpeg in library.album.photos(library.matches()[0].id).values()]
    assert len(photos) == 4
    for photo in photos:
        assert (np.abs(photo[2:-2, 2:-2].astype(int) - (225, 0, 225)).max(2) < 40).sum() == 0

    asked = table.feed.send(MakeReport())
    table.see(Frame(image, (n + 1) / FRAME_RATE))
    (bundle := tmp_path / "report.zip").write_bytes(asked.result(0).zipped)
    with pytest.raises(SystemExit) as stopped:
        main(["replay", str(bundle), "--draw", str(tmp_path / "seen")])
    printed = capfd.readouterr().out.splitlines()
    assert [line.split()[2:4] for line in printed[:-1] if "unsure" not in line] == [
        ["2", "FOUL"],
        ["2", "OK"],
        ["3", "OK"],
    ]
    assert (stopped.value.code, len(list((tmp_path / "seen").iterdir()))) == (0, 13)
