"""Keeps other web sites away from the table and its camera."""

import ipaddress
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

MAX_REQUEST_BYTES = 16 * 1024
HOME_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def guard(app: Flask, own_host: str) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES

    @app.before_request
    def refuse_strangers() -> None:
        # A public name that leads here has been rebound to this table by someone else's site.
        if not _is_at_home(urlsplit(f"//{request.host}").hostname or "", own_host):
            abort(403, "open the panel by this computer's own name or address")
        origin = request.headers.get("Origin")
        if request.method not in ("GET", "HEAD") and origin is not None and origin.partition("://")[2] != request.host:
            abort(403, "requests from other sites are refused")

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = POLICY
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _is_at_home(name: str, own_host: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return bool(name) and ("." not in name or name == own_host.lower() or name.endswith(HOME_DOMAINS))
    return True
