"""The signed cookie of an unlocked device. The table keeps no list of them, so they outlive a restart."""

import hmac
import re

from web.auth.pin_store import Pin
from web.auth.roles import Role

IDLE = 15 * 60  # seconds without a grown-up's action, after which the device is a player's
LIFE = 180 * 24 * 3600

_PASS = re.compile(r"(([12])\.([0-9]{1,12}))\.([0-9a-f]{64})")


def write_pass(pin: Pin, role: Role, now: float) -> str:
    claim = f"{role.value}.{int(now)}"
    return f"{claim}.{_signature(pin, claim)}"


def read_pass(pin: Pin, text: str, now: float) -> Role:
    found = _PASS.fullmatch(text)
    if not found or not hmac.compare_digest(found[4], _signature(pin, found[1])):
        return Role.WATCHER
    age = now - int(found[3])
    if age >= LIFE:
        return Role.WATCHER
    # A Pi has no clock of its own, and may wake up in the past.
    return Role(int(found[2])) if 0 <= age < IDLE else Role.PLAYER


def _signature(pin: Pin, claim: str) -> str:
    return hmac.digest(pin.key, f"pass {claim}".encode(), "sha256").hex()
