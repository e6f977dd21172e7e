"""Scores the die and QR readers on real photos: `python benchmarks/real_photos.py FOLDER`.

FOLDER holds `dice/` and `qr/`. Each has a `truth.json` that gives every file's top face (null for no die) or payload.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np
import zxingcpp

from engine.errors import NeurotableError
from vision import codes
from vision.die import read_die
from vision.images import load_photo, zoomed


def turned(image, degrees):
    """On a larger canvas, so that no corner is lost."""
    image = cv2.copyMakeBorder(image, *[max(image.shape) // 5] * 4, cv2.BORDER_REPLICATE)
    height, width = image.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return cv2.warpAffine(image, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)


COPIES = {
    "as taken": lambda image: image,
    "mirrored": np.fliplr,
    "turned 45 degrees": lambda image: turned(image, 45),
    "turned 160 degrees": lambda image: turned(image, 160),
    "half size": lambda image: zoomed(image, 0.5),
    "0.8 times the size": lambda image: zoomed(image, 0.8),
    "2.5 times the size": lambda image: zoomed(image, 2.5),
}


def photos(folder):
    truth = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
    return [(load_photo(folder / name), answer) for name, answer in truth.items()]


def plain_decoders(image):
    texts = {found.text for found in zxingcpp.read_barcodes(image)}
    if codes.has_zbar():
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        texts |= {found.data.decode(errors="replace") for found in codes._pyzbar().decode(grey)}
    return texts


def without_zbar(image):
    with patch.object(codes, "_pyzbar", lambda: None):
        return codes.read_codes(image)


def score_dice(dice):
    for name, copy in COPIES.items():
        began, tally = time.perf_counter(), Counter()
        for image, truth in dice:
            read = read_die(copy(image))
            tally["right" if read == truth else "unsure" if read is None else "wrong"] += 1
        report(f"dice, {name}", tally, len(dice), began)


def score_codes(cards):
    baseline = "plain pyzbar and zxing-cpp" if codes.has_zbar() else "plain zxing-cpp (no zbar here)"
    readers = {baseline: plain_decoders, "read_codes": codes.read_codes, "read_codes without zbar": without_zbar}
    for name, reader in readers.items():
        began, tally = time.perf_counter(), Counter()
        for image, truth in cards:
            texts = set(reader(image))
            tally.update(right=int(truth in texts), wrong=len(texts - {truth}))
        report(f"QR, {name}", tally, len(cards), began)


def report(name, tally, count, began):
    each = (time.perf_counter() - began) / count * 1000
    print(f"{name}: {tally['right']} of {count} right, {tally['wrong']} wrong, {each:.0f} ms each")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    try:
        dice, cards = photos(folder / "dice"), photos(folder / "qr")
    except (OSError, ValueError, NeurotableError) as error:
        parser.error(str(error))
    cv2.setNumThreads(1)
    score_dice(dice)
    score_codes(cards)


if __name__ == "__main__":
    main()
