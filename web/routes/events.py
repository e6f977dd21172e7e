"""The event stream."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import TooManyRequests

from engine.i18n.messages import _
from web.auth.roles import Role, open_to
from web.stream import Stream


def routes(stream: Stream) -> Blueprint:
    here = Blueprint("events", __name__)

    @here.get("/api/events")
    @open_to(Role.WATCHER)
    def events() -> Response:
        if not stream.seats.acquire(blocking=False):
            raise TooManyRequests(_("too many viewers: ask for /api/state instead"), retry_after=15)
        sent = stream.events(request.headers.get("Last-Event-ID"), new_turns_only=request.args.get("turns") == "new")
        response = Response(sent, mimetype="text/event-stream")
        response.call_on_close(stream.seats.release)
        return response

    return here
