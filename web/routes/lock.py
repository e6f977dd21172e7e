"""Setting the PIN, unlocking and locking. These routes are open, and each checks what it is given."""

import threading

import msgspec
from flask import Blueprint, Response, abort, jsonify

from engine.i18n.messages import _
from web.auth.access import Access, Locked, is_the_device
from web.auth.pin_store import PinStorageError
from web.auth.roles import Role, open_to
from web.routes.bodies import converted, json_body


class Unlock(msgspec.Struct, forbid_unknown_fields=True):
    pin: str


class NewPin(msgspec.Struct, forbid_unknown_fields=True):
    new: str
    pin: str = ""
    code: str = ""


def routes(access: Access) -> Blueprint:
    here, pins, setting = Blueprint("lock", __name__), access.pins, threading.Lock()

    def standing(role: Role) -> Response:
        try:
            pin = "set" if pins.read() else "unset"
        except PinStorageError:
            pin = "damaged"
        return jsonify(role=role.name.lower(), pin=pin)

    @here.get("/api/access")
    @open_to(Role.WATCHER)
    def who() -> Response:
        return standing(access.role())

    @here.post("/api/access/unlock")
    @open_to(Role.WATCHER)
    def unlock() -> Response:
        given = converted(json_body(), Unlock)
        if (pin := pins.read()) is None:
            raise Locked(_("a grown-up must set a PIN first"))
        access.check_pin(pin, given.pin)
        access.grant(pin, Role.GROWN_UP)
        return standing(Role.GROWN_UP)

    @here.post("/api/access/pin")
    @open_to(Role.WATCHER)
    def set_pin() -> Response:
        given = converted(json_body(), NewPin)
        if pin := pins.read():
            access.check_pin(pin, given.pin)  # even on an unlocked device, which a child may have picked up
        elif not is_the_device():
            access.check_code(given.code)
        with setting:
            if pins.read() != pin:
                abort(409, _("a PIN has already been set"))
            access.grant(pins.set(given.new), Role.GROWN_UP)
        return standing(Role.GROWN_UP)

    @here.post("/api/access/hand-over")
    @open_to(Role.PLAYER)
    def hand_over() -> Response:
        access.grant(pins.read() or abort(409, _("a grown-up must set a PIN first")), Role.PLAYER)
        return standing(Role.PLAYER)

    @here.post("/api/access/lock")
    @open_to(Role.WATCHER)
    def lock() -> Response:
        access.grant(pins.read() or abort(409, _("a grown-up must set a PIN first")), Role.WATCHER)
        return standing(Role.WATCHER)

    return here
