"""Reading one card from a flat picture."""

import cv2
import numpy as np
import pytest

from kit.codes import CODE_MM, MODULES, modules
from vision.cards import CardReader, Deck
from vision.pose import Pose

TEXTS = [f"NT1A-IN-{number:02}" for number in range(1, 21)]
DECK = Deck({text: text for text in TEXTS}, lambda card: ((40, 60), 10), str)
SIDE_MM, PER_MODULE = 96, 5
MIDDLE = np.array([SIDE_MM, SIDE_MM]) / 2
FROM_ABOVE = np.array([[2 / SIDE_MM, 0, -1], [0, 2 / SIDE_MM, -1], [0, 0, 1]])


@pytest.mark.parametrize("text", TEXTS[:4])
@pytest.mark.parametrize("finder", [np.s_[:7, :7], np.s_[:7, -7:], np.s_[-7:, :7]])
def test_a_card_with_a_fingertip_on_a_finder_pattern_is_not_turned_round(text, finder):
    code = 230 - 200 * np.array(modules(text), np.uint8)
    code[finder] = 110
    margin = round((SIDE_MM / CODE_MM - 1) * MODULES * PER_MODULE / 2)
    grey = np.pad(np.kron(code, np.ones((PER_MODULE,) * 2, np.uint8)), margin, constant_values=230)
    frame = cv2.cvtColor(cv2.GaussianBlur(grey, (0, 0), 1), cv2.COLOR_GRAY2BGR)
    reader = CardReader(DECK, frame, Pose(FROM_ABOVE, 0, grey.shape))
    reader.insist(MIDDLE)
    assert reader.found[text].middle == pytest.approx(MIDDLE - (0, 10), abs=1.5)
