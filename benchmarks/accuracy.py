"""Scores photos and films of the simulated table, or a folder of real photos and bug reports: docs/accuracy.md."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

import cv2
from scoring.cases import EVERYTHING, ROOMS, cases
from scoring.films import score_films
from scoring.folder import Folder
from scoring.photos import score_photos
from scoring.saved import Saved
from scoring.score import HEADER, Score

from engine.errors import NeurotableError, known
from engine.mindz.rules.boardfile import classic, load_board
from engine.textfiles import TextFile
from kit.mindz.plan import Plan
from neurotable.games import FIRST
from neurotable.games.plugin import Material
from neurotable.terminal.output import DONE, FOUND, REFUSED

Row = tuple[str, str, Score]  # the game or folder, what was scored, and how it went

PHOTOS, FILMS, SEED = 1, 1, 1
TURNS = {"mindz": 5, "amai": 3}  # each makes about a minute of film
ONLY_SIMULATED = ("troubles", "rooms", "photos", "films", "turns", "seed")
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    """Its errors are one line, like all the others."""

    def error(self, message: str) -> NoReturn:
        raise NeurotableError(message)


def count(text: str) -> int:
    if (number := int(text)) < 0:
        raise ValueError(text)
    return number


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser(description=__doc__, epilog=f"Troubles and mixes: {', '.join(EVERYTHING)}.")
    add = parser.add_argument
    add("folder", nargs="?", type=Path, help="real photos or bug reports, with a truth.jsonl")
    add("--game", choices=list(TURNS), help=f"default: both, or {FIRST} for a folder's photos")
    add("--troubles", metavar="NAMES", help="a row for each, such as calm,sun,arm+heads (default: all)")
    add("--rooms", metavar="NAMES", help=f"default: {','.join(ROOMS)}")
    add("--photos", type=count, metavar="N", help=f"for each row, in each room (default: {PHOTOS})")
    add("--films", type=count, metavar="N", help=f"for each row, from room to room (default: {FILMS})")
    add(
        "--turns",
        type=count,
        metavar="N",
        help=f"in each film (default: {TURNS['mindz']}, or {TURNS['amai']} of amai!)",
    )
    add("--seed", type=int, metavar="N", help=f"default: {SEED}")
    add("--layout", type=Path, metavar="FILE", help="a board file (default: the classic board)")
    add("--board", type=Path, metavar="DIR", help="the learnt boxed board that a folder's photos show")
    add("--save", type=Path, metavar="DIR", help="keep the pictures that failed, in a new folder")
    add("--failures", action="store_true", help="list each failure under its row")
    add("--json", action="store_true", help="print one JSON object a row")
    options = parser.parse_args(arguments)
    if options.folder and (odd := [name for name in ONLY_SIMULATED if getattr(options, name) is not None]):
        parser.error(f"--{odd[0]} is for the simulated table, not for a folder")
    if options.board and not options.folder:
        parser.error("--board needs a folder of photos: the simulated table has only the printed mat")
    if options.turns == 0:
        parser.error("a film needs at least one turn")
    for name, default in {"photos": PHOTOS, "films": FILMS, "seed": SEED}.items():
        if getattr(options, name) is None:
            setattr(options, name, default)
    return options


def simulated_rows(options: argparse.Namespace) -> Iterator[Row]:
    board = Plan(load_board(options.layout) if options.layout else classic()).board
    names = options.troubles.split(",") if options.troubles else EVERYTHING
    rooms = [known(room, ROOMS, "room") for room in options.rooms.split(",")] if options.rooms else list(ROOMS)
    chosen = list(cases([options.game] if options.game else list(TURNS), names, rooms, board, options.seed))
    saved = Saved(options.save)
    for case in chosen:
        turns = options.turns or TURNS[case.game]
        score = score_photos(case, options.photos, saved) + score_films(case, options.films, turns, saved)
        if score != Score():
            yield case.game, case.name, score


def folder_rows(options: argparse.Namespace) -> Iterator[Row]:
    material = Material(TextFile.read(options.layout) if options.layout else None, options.board)
    for name, score in Folder(options.folder, options.game or FIRST, material, Saved(options.save)).score().items():
        yield "real", name, score


def show(row: Row, options: argparse.Namespace) -> None:
    group, name, score = row
    if options.json:
        print(json.dumps({"group": group, "name": name, **score.as_json()}), flush=True)
        return
    failures = [f"    {failure}" for failure in score.failures if options.failures or options.folder]
    print(score.as_row(f"{group:6}{name}"), *failures, sep="\n", flush=True)


def run(options: argparse.Namespace) -> int:
    totals: dict[str, Score] = {}
    for group, name, score in folder_rows(options) if options.folder else simulated_rows(options):
        if not totals and not options.json:
            print(HEADER)
        show((group, name, score), options)
        totals[group] = totals.get(group, Score()) + score
    if not totals:
        raise NeurotableError("that leaves nothing to score: these troubles do not suit this game, room or count")
    if len(totals) > 1:
        totals["all"] = sum(totals.values(), Score())
    if not options.json:
        print()
    for group, total in totals.items():
        total.failures = []  # each has been shown with its row
        show((group, "total", total), options)
    return FOUND if any(total.misleading for total in totals.values()) else DONE


def main(arguments: Sequence[str]) -> int:
    try:
        return run(parse(arguments))
    except (NeurotableError, OSError) as error:
        print(f"accuracy: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    cv2.setNumThreads(1)
    sys.exit(main(sys.argv[1:]))
