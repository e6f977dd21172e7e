"""What the table tells the panel. docs/panel.md lists the fields."""

from collections.abc import Collection
from typing import TypeVar

import msgspec

from engine.commands import COMMANDS, Command, Pause, UseCamera, UseScreen
from engine.events import Json
from engine.game import Lamp, Status
from engine.i18n.messages import N_, Message, Voice, message
from firmware.table.game import Game
from firmware.table.recorder import Recorder
from firmware.table.session import Session

Seen = TypeVar("Seen")

PHRASES = {
    "table.starting": N_("I am starting the camera."),
    "table.no_camera": N_("I have no camera: {cause}."),
    "table.film_ended": N_("The film has ended."),
    "table.not_saved": N_(
        "Matches are not being saved. Leave the table on: it saves them once it can. Cause: {cause}."
    ),
    "table.rescued": N_("The record was damaged. Matches rescued: {count}. The damaged file is in {folder}."),
}


def state_of(
    game: Game[Seen],
    voice: Voice,
    status: Status,
    lit: frozenset[Lamp],
    seen: Seen | None,
    doubt: Message | None,
    session: Session[Seen] | None,
    recorder: Recorder,
    allowed: Collection[type[Command]],
) -> Json:
    warning = _warning(recorder)
    offers: set[type[Command]] = set(status.offers)
    if session and not session.over:
        offers |= {Pause, *[UseScreen if status.watching else UseCamera] * (not session.log.setup.screen)}
    state: Json = {
        "game": game.engine.name,
        "turn": status.turn,
        "player": status.player,
        "lamps": [lamp.value for lamp in Lamp if lamp in lit],
        "verdict": None,
        "says": voice.say(status.says),
        "foul": status.foul,
        "doubt": doubt and voice.say(doubt),
        "warning": warning and voice.say(warning),
        "table": None if seen is None else game.engine.view(seen, voice),
        "match": None,
        "turns": [],
        "revision": "",
        "hint": status.hint and voice.say(status.hint),
        "offers": [name for name, kind in COMMANDS.items() if kind in offers and kind in allowed],
    }
    if session is None:
        return state
    log = session.log
    match = session.referee.view(voice) | {
        "id": log.match.id,
        "setup": msgspec.to_builtins(log.setup),
        "opened": session.opened,
        "resuming": session.resuming and not session.over,
        "over": session.over,
        "watching": status.watching,
    }
    state["table"] = match.pop("table", state["table"])  # a match without a camera has pieces of its own
    return state | {"match": match, "verdict": log.verdict, "turns": log.turns, "revision": log.revision}


def _warning(recorder: Recorder) -> Message | None:
    if recorder.failure:
        return message("table.not_saved", cause=str(recorder.failure))
    if rescue := recorder.rescued:
        return message("table.rescued", count=rescue.matches, folder=rescue.kept_in.name)
    return None
