"""The first run, and the settings."""

from flask import Blueprint

from firmware.table.feed import Feed


def routes(feed: Feed) -> Blueprint:
    return Blueprint("guide", __name__)
