"""Puts the panel together. docs/panel.md lists the routes."""

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from engine.errors import NeurotableError, NotationError, RulesError
from engine.languages import LANGUAGES, language, page_words
from engine.messages import _
from firmware.table.feed import Feed, TableBusy
from record.library import Library
from record.match import NoSuchMatch, RecordError
from web.access import guard
from web.routes import guide, matches, table

STATUS = ((NoSuchMatch, 404), (NotationError | RulesError, 400), (RecordError | TableBusy, 503))


def create_app(feed: Feed, library: Library) -> Flask:
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.globals |= {"_": _, "language": language.get, "page_words": page_words, "LANGUAGES": LANGUAGES}

    @app.before_request
    def speak_as_the_table_does() -> None:
        language.set(feed.settings.table.language)

    guard(app, feed.settings.panel.host)
    app.register_blueprint(table.routes(feed))
    app.register_blueprint(matches.routes(feed, library))
    app.register_blueprint(guide.routes(feed))

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 500

    @app.errorhandler(NeurotableError)
    def refuse(error: NeurotableError) -> tuple[Response, int]:
        return jsonify(error=str(error)), next((status for kind, status in STATUS if isinstance(error, kind)), 409)

    return app
