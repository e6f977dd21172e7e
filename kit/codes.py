"""QR codes. Every payload starts with the format's version, so an old print is always recognised."""

from functools import cache

import segno

PREFIX = "NT1"
MODULE_MM = 1.6
MODULES = 21  # QR version 1: up to ten capitals and digits at the strongest error correction
CODE_MM = MODULES * MODULE_MM


@cache
def modules(text: str) -> list[list[int]]:
    return [list(row) for row in segno.make_qr(text, version=1, error="h").matrix]
