"""The table's latest cue as sound, for a browser that has no voice of its own."""

import threading
from functools import lru_cache

from firmware.devices.speaker import sound

_ONE_AT_A_TIME = threading.Lock()  # forty viewers must not start forty programs
_sound = lru_cache(maxsize=2)(sound)


def spoken(text: str, language: str) -> bytes:
    with _ONE_AT_A_TIME:
        return _sound((), text, language)
