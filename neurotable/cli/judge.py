"""`neurotable judge`"""

import io
import json
import sys
from collections.abc import Iterator
from typing import BinaryIO, cast

import click

from engine.errors import RulesError
from engine.events import Json
from engine.textfiles import TextFile
from neurotable.cli import options
from neurotable.games import judge as answer
from neurotable.games.plugin import Material
from neurotable.terminal.output import DONE, FOUND, print_json

MAX_LINE = 64 * 1024


@click.command()
@options.layout
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def judge(layout: TextFile | None) -> int:
    """Judge each turn on standard input, a JSON line for each."""
    status = DONE
    for line in _lines(sys.stdin.buffer):
        reply = _reply(line, layout)
        print_json(reply)
        status = FOUND if "error" in reply else status
    return status


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Of a line that is too long, only enough is kept to tell that it is."""
    buffered = io.BufferedReader(cast(io.RawIOBase, stream)) if not isinstance(stream, io.BufferedReader) else stream
    # Each line is answered before the next has come, so there is too little text to guess from. JSON needs no guess.
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")
    while line := text.readline(MAX_LINE + 2):
        if line.strip():
            yield line.rstrip("\n")
        while line and not line.endswith("\n"):
            line = text.readline(MAX_LINE)


def _reply(line: str, layout: TextFile | None) -> Json:
    if len(line.encode()) > MAX_LINE:
        return {"error": f"the line is longer than {MAX_LINE // 1024} kB"}
    try:
        question = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"error": f"not JSON: {'it is nested too deeply' if isinstance(error, RecursionError) else error}"}
    try:
        return answer(question, Material(layout))
    except RulesError as error:
        return {"error": str(error)}
