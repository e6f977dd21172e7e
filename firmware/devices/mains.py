"""The frequency at which mains lamps flicker here."""

import os
from pathlib import Path

_SIXTY = ("America/", "US/", "Canada/", "Asia/Seoul", "Asia/Taipei", "Asia/Manila", "Asia/Riyadh", "Pacific/Honolulu")
_FIFTY = ("Argentina", "Buenos_Aires", "Santiago", "Montevideo", "La_Paz", "Asuncion", "Jamaica", "Barbados", "Nuuk")


def mains_hertz(setting: int) -> int:
    """With a setting of 0, a guess from the time zone."""
    zone = os.environ.get("TZ") or str(Path("/etc/localtime").resolve()).rpartition("zoneinfo/")[2]
    return setting or (60 if zone.startswith(_SIXTY) and not any(place in zone for place in _FIFTY) else 50)
