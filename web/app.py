"""The panel's page and API. docs/panel.md lists the routes."""

import msgspec
from flask import Flask, Response, abort, jsonify, render_template, request, send_file
from werkzeug.exceptions import HTTPException

from engine.commands import COMMANDS, Command, StartMatch
from engine.errors import NeurotableError
from engine.events import Setup
from engine.messages import _
from firmware.table.feed import Feed, TableBusy
from kit.pen import ROUND_FILE
from web.access import guard


def create_app(feed: Feed, host: str = "localhost") -> Flask:
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app, host)

    @app.get("/")
    def page() -> str:
        return render_template("panel.html", choices=feed.choices, _=_)

    @app.get("/round.ttf")
    def font() -> Response:
        return send_file(ROUND_FILE, "font/ttf")

    @app.get("/healthz")
    def health() -> Response:
        return jsonify(ok=True)

    @app.get("/api/state")
    def state() -> Response:
        return jsonify(feed.state)

    @app.get("/api/choices")
    def choices() -> Response:
        return jsonify(feed.choices)

    @app.get("/api/camera.jpg")
    def camera() -> Response:
        picture = feed.picture()
        return Response(picture, mimetype="image/jpeg") if picture else Response(status=204)

    @app.post("/api/match")
    def start() -> Response:
        try:
            setup = msgspec.json.decode(request.get_data(), type=Setup)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            abort(400, str(error))
        return carry_out(StartMatch(setup), refusal=400)

    @app.post(f"/api/<any({', '.join(map(repr, COMMANDS))}):name>")
    def command(name: str) -> Response:
        return carry_out(COMMANDS[name]())

    def carry_out(command: Command, refusal: int = 409) -> Response:
        try:
            feed.ask(command)
        except NeurotableError as error:
            abort(503 if isinstance(error, TableBusy) else refusal, str(error))
        return state()

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 500

    return app
