"""Files open to the same text however an editor has saved them. Short ones are the hardest to tell."""

import codecs
from importlib.resources import files
from pathlib import Path

import pytest

from engine.textfiles import decoded

RELEASE = Path(__file__).parents[1] / "data" / "release-1"
BOARD = files("engine.mindz.rules").joinpath("boards/classic.toml").read_text("utf-8")
SYSTEMS = files("engine.amai.rules").joinpath("shipped/systems.toml").read_text("utf-8")

WESTERN = ["Sam", "Zoë", "José", "Iñaki", "André\u2019s", "5 €", "ÉÉN", "ideeën", "¿Qué?", "¡Niño!", "“Bo”", "Müller"]
OTHERS = ["Çağr\u0131", "Łukasz", "Đặng Thị", "🧦", "Sam 😀", "小明", "さくら", "민준", "Даша", "محمد"]

# A name takes the place of the @.
TEXTS = {
    "short settings": "[panel]\nport = 9000 # @\n",
    "settings under a banner": f"{'#' * 40}\n# Tafel van @\n{'#' * 40}\n[panel]\nport = 9000\n",
    "settings that name an encoding": "# coding: latin-1\n[camera]\nsource = 'C:/Users/@/film.mp4'\n",
    "a board": "# @\n" + BOARD,
    "a bare grid": 'name = "@"\ngrid = """\n' + ". . * o . * . * .\n" * 9 + '"""\n',
    "one card": '[[system]]\nnumber = 23\ntitle = "@"\n',
    "many cards": SYSTEMS + "# @\n",
    "a short match": '[Level "1.1"]\n[Players "red green"]\n[Name red "@"]\n',
    "a long match": '[Name red "@"]\n' + (RELEASE / "amai.txt").read_text("utf-8"),
    "a line of JSON": '{"level": "1.1", "names": {"red": "@"}}\n',
}
WAYS = {
    "UTF-8": (b"", "utf-8"),
    "UTF-8 with a mark": (codecs.BOM_UTF8, "utf-8"),
    "UTF-16 LE": (b"", "utf-16-le"),
    "UTF-16 LE with a mark": (codecs.BOM_UTF16_LE, "utf-16-le"),
    "UTF-16 BE": (b"", "utf-16-be"),
    "UTF-16 BE with a mark": (codecs.BOM_UTF16_BE, "utf-16-be"),
    "Windows-1252": (b"", "cp1252"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", TEXTS)
def test_a_file_opens_to_its_text(kind, way):
    mark, encoding = WAYS[way]
    for name in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        text = TEXTS[kind].replace("@", name)
        for line_end in ("\n", "\r\n"):
            assert decoded(mark + text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("text", ["", "\n", "\r\n"])
def test_an_empty_file_is_one_empty_line(text, way):
    mark, encoding = WAYS[way]
    assert decoded(mark + text.encode(encoding)) == "\n"


def test_a_comment_in_another_code_page_does_not_spoil_the_rest():
    assert decoded("[panel]\nport = 9000 # Müller\n".encode("cp850")).startswith("[panel]\nport = 9000 # M")
