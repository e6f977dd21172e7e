"""Where the artwork lies, on a picture of lines alone."""

import cv2
import numpy as np

from vision.probes import Probes

INK = 190
EVERYWHERE = np.ones((20, 20), bool)


def lines(shift=0, ink=INK):
    picture = np.full((240, 240), 230, np.uint8)
    for at in range(7 + shift, 240, 15):
        picture[at : at + 3], picture[:, at : at + 3] = ink, ink
    return cv2.GaussianBlur(picture, (0, 0), 0.7)


def aligned_to(*pictures):
    probes = Probes(lines(), np.s_[10:230, 10:230], 2)
    for picture in pictures:
        probes.alignment.doubt(np.zeros(len(probes.cell)))
        probes.alignment.improve(picture, EVERYWHERE)
    return probes


def test_paper_that_creeps_is_followed():
    assert aligned_to(lines(), lines(1), lines(2)).test(lines(2)).share.mean() > 0.9


def test_a_print_that_fits_nearly_as_well_some_way_off_does_not_take_the_alignment():
    assert not aligned_to(lines(), lines(3, ink=INK + 4)).alignment.shift.any()
