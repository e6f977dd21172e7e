"""The grown-ups' PIN and the one-time code, in the data folder. Read at each use, so commands work on a live table."""

import hashlib
import hmac
import os
import re
import secrets
import sys
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from engine.atomic import replacing
from engine.errors import NeurotableError
from engine.i18n.messages import _

PIN_FILE, CODE_FILE = "pin.json", "pin-code.txt"
LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that look alike
CODE = re.compile(f"[{LETTERS}]{{4}}-[{LETTERS}]{{4}}")
DIGITS = re.compile("[0-9]{4,12}")

Secret = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]


class BadPin(NeurotableError):
    """It cannot be a PIN."""


class PinStorageError(NeurotableError):
    pass


class Pin(msgspec.Struct, frozen=True):
    version: Literal[1]
    salt: Secret
    hashed: Secret
    key: Secret  # signs the cookies, so they all end with this PIN

    def is_(self, guess: str) -> bool:
        return bool(DIGITS.fullmatch(guess)) and hmac.compare_digest(_hashed(guess, self.salt), self.hashed)


class PinStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self) -> Pin | None:
        """None only when there is no file. One that cannot be read must not leave the table open."""
        try:
            return msgspec.json.decode(self._content(PIN_FILE), type=Pin)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            cause = _("the stored PIN cannot be read: run `neurotable pin reset` on the table's computer")
            raise PinStorageError(cause) from error

    def set(self, digits: str) -> Pin:
        if not DIGITS.fullmatch(digits):
            raise BadPin(_("a PIN has 4 to 12 digits"))
        salt = secrets.token_bytes(32)
        pin = Pin(1, salt, _hashed(digits, salt), secrets.token_bytes(32))
        self._write(PIN_FILE, msgspec.json.encode(pin))
        self._remove(CODE_FILE)
        return pin

    def reset(self) -> None:
        self._remove(CODE_FILE)
        self._remove(PIN_FILE)

    def code(self) -> str:
        """It stays the same until it is used. It is kept readable, so that it can be printed again."""
        if self.read():
            raise NeurotableError(_("a PIN has already been set"))
        if (code := self._code()) is None:
            code = "-".join("".join(secrets.choice(LETTERS) for _n in range(4)) for _half in range(2))
            self._write(CODE_FILE, code.encode())
        return code

    def is_code(self, guess: str) -> bool:
        code, typed = self._code(), re.sub("[^0-9A-Z]", "", guess.upper())
        return code is not None and hmac.compare_digest(code.replace("-", ""), typed)

    def _code(self) -> str | None:
        try:
            code = self._content(CODE_FILE).decode(errors="replace").strip()
        except OSError:
            return None
        return code if CODE.fullmatch(code) else None

    def _content(self, name: str) -> bytes:
        with (self.folder / name).open("rb") as file:
            return file.read(1000)

    def _write(self, name: str, content: bytes) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.folder / name, private=True) as draft:
                if sys.platform != "win32" and os.geteuid() == 0:  # the service's own user must be able to read it
                    owner = self.folder.stat()
                    os.fchown(draft.fileno(), owner.st_uid, owner.st_gid)
                draft.write(content)
        except OSError as error:
            raise _unwritable(error) from error

    def _remove(self, name: str) -> None:
        try:
            (self.folder / name).unlink(missing_ok=True)
        except OSError as error:
            raise _unwritable(error) from error


def _unwritable(error: OSError) -> PinStorageError:
    return PinStorageError(_("the data folder cannot be written: {cause}").format(cause=error.strerror))


def _hashed(digits: str, salt: bytes) -> bytes:
    return hashlib.scrypt(digits.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)  # 16 MB
