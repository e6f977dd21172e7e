"""The match on the table."""

import io

from flask import Blueprint, Response, abort, jsonify, render_template, send_file

from engine.commands import COMMANDS, StartMatch
from engine.errors import RulesError
from engine.events import Setup
from firmware.table.feed import Feed, MakeReport, Options
from kit.pen import ROUND_FILE
from web.routes.bodies import converted, json_body


def routes(feed: Feed) -> Blueprint:
    here = Blueprint("table", __name__)

    @here.get("/")
    def page() -> str:
        return render_template("panel.html", choices=feed.choices)

    @here.get("/round.ttf")
    def font() -> Response:
        return send_file(ROUND_FILE, "font/ttf")

    @here.get("/healthz")
    def health() -> Response:
        return jsonify(ok=True)

    @here.get("/api/state")
    def state() -> Response:
        return jsonify(feed.state)

    @here.get("/api/choices")
    def choices() -> Response:
        return jsonify(feed.choices)

    @here.get("/api/camera.jpg")
    def camera() -> Response:
        picture = feed.picture()
        return Response(picture, mimetype="image/jpeg") if picture else Response(status=204)

    @here.get("/api/report.zip")
    def report() -> Response:
        zipped = io.BytesIO(feed.ask(MakeReport()).zipped)
        return send_file(zipped, as_attachment=True, download_name="neurotable-report.zip")

    @here.post("/api/match")
    def start() -> Response:
        feed.ask(StartMatch(converted(json_body(), Setup)))
        return state()

    @here.post("/api/options")
    def options() -> Response:
        return jsonify(feed.ask(Options(json_body())))

    names = ", ".join(repr(name) for name, kind in COMMANDS.items() if kind is not StartMatch)

    @here.post(f"/api/<any({names}):name>")
    def command(name: str) -> Response:
        body = json_body()
        revision = body.pop("revision", None)
        try:
            feed.ask(converted(body, COMMANDS[name]), revision)
        except RulesError as error:
            abort(409, str(error))
        return state()

    return here
