"""The table's own card and die readers. OpenCV is loaded on first use, as the rules do not need it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.images import Image


def read_codes(image: "Image") -> list[str]:
    """The text of each QR code in a BGR array, once."""
    from vision import codes

    return codes.read_codes(image)


def read_die(image: "Image") -> int | None:
    """The top face of the one die in a BGR array, or None if there is none or it is not certain."""
    from vision import die

    return die.read_die(image)
