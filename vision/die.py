"""Counts the pips on a die's top face: chooses among the faces that `die_faces` finds, or declines to."""

import math
from collections.abc import Iterator

import numpy as np

from vision.die_faces import PER_MM, Face, find_faces, outline
from vision.images import Image, Points, as_colour, zoomed

__all__ = ["PER_MM", "Face", "read_die", "top_face"]

GOOD_MERIT = 0.65  # the least merit: the share of a face's variation that its pips explain, with the terms below
PIP_BONUS = 0.03  # for each pip: the more there are, the less likely it is that they fit by chance
SQUEEZED = 0.3  # what a face seen edge on would lose: side faces are squeezed, and so are chance patterns
UNEVEN = 0.4  # what a face with a pip missing would lose: a pip borrowed from a side face is faint
PART_LEAD = 0.08  # for each pip that it leaves out, what a part must have over the whole face to be believed
CLEAR_LEAD = 0.06  # over any other count on the same die
SECOND_DIE = 0.12  # a face elsewhere that comes this close to the best is another die
FAR_SIDE_BONUS = 0.02  # for each millimetre that a face lies further from the camera, at a lean of 1

# A photo has no scale, and no pad that says a die is there.
MOST_ZOOM = 2  # finds a die 20 pixels wide; any smaller, and grain looks like pips
ENLARGE_TO = 720  # pixels a side: enlarging a photo any further mostly finds glints
MOST_SIDE = 1200  # keeps a large photo within a second
LEAST_SIDE = 50  # a die that fills the photo is of ordinary size here
SCALE_STEP = 1.5  # well within the range of sizes that one scale finds, so that every die is seen twice
CLEAR_OUTLINE = 0.3  # of the pips' contrast
NO_OUTLINE = 0.5  # what a lone pip loses with no die round it, as any speck fits; more pips lose less


def top_face(picture: Image, where: Image, lean: Points) -> Face | None:
    """The top face of the one die in the mask `where`, or None if that is not certain.

    The picture is flattened to the table, so the top face is a true square and the side faces are squeezed.
    """
    return _choose({face: _merit(face) for face in find_faces(picture, where)}, lean)


def read_die(image: Image) -> int | None:
    """The top face of the one die in a photo taken from above, or None for no die or if that is not certain."""
    merits = {}
    for zoom, picture in _scales(as_colour(image)):
        for face in find_faces(picture):
            missing = max(0, 1 - outline(picture, face) / CLEAR_OUTLINE)
            merits[face.scaled(1 / zoom)] = _merit(face) - missing * NO_OUTLINE / face.pips
    best = _choose(merits, np.zeros(2))
    return best.pips if best else None


def _scales(image: Image) -> Iterator[tuple[float, Image]]:
    height, width = image.shape[:2]
    side = math.sqrt(height * width)
    zoom = min(MOST_ZOOM, max(1, ENLARGE_TO / side), MOST_SIDE / side)
    first = min(zoom, 1)
    image = zoomed(image, first)  # a large photo is shrunk once, so that the other scales are quick
    while zoom * min(height, width) >= LEAST_SIDE:
        yield zoom, zoomed(image, zoom / first)
        zoom /= SCALE_STEP


def _merit(face: Face) -> float:
    return face.fit + PIP_BONUS * face.pips - SQUEEZED * face.squeeze - UNEVEN * face.uneven


def _choose(merits: dict[Face, float], lean: Points) -> Face | None:
    def outweighs(whole: Face, part: Face) -> bool:
        lead = merits[whole] - merits[part]
        if whole.pips <= part.pips or not part.lies_on(whole):
            return False
        # A one gets no handicap, since with a pip of a side face it makes a passable two.
        handicap = PART_LEAD * (whole.pips - part.pips) if part.pips > 1 else 0
        return lead > 0 or (lead > -handicap and part.shares_pips_with(whole))

    faces = [face for face in merits if merits[face] >= GOOD_MERIT - CLEAR_LEAD]
    faces = [face for face in faces if not any(outweighs(whole, face) for whole in merits)]
    clearest = max(faces, key=merits.__getitem__, default=None)
    if clearest is None:
        return None
    on_the_die = {}
    for face in faces:
        # Seen from the side, a die's faces lie further apart.
        if math.dist(face.centre, clearest.centre) < max(face.size, clearest.size) * (1 + math.hypot(*lean) / 2):
            on_the_die[face] = merits[face] + FAR_SIDE_BONUS * float(face.centre @ lean)
        elif merits[face] + PIP_BONUS * max(0, clearest.pips - face.pips) > merits[clearest] - SECOND_DIE:
            return None
    top = max(on_the_die, key=on_the_die.__getitem__)
    rivals = [face for face in on_the_die if face.pips != top.pips and on_the_die[face] > on_the_die[top] - CLEAR_LEAD]
    return top if merits[top] >= GOOD_MERIT and not rivals else None
