"""Keeps the pictures that failed."""

import json
from pathlib import Path

from engine.errors import NeurotableError
from engine.events import Json
from kit.raster import png
from vision.images import Image

TRUTH = "truth.jsonl"


class Saved:
    """A folder with one folder for each game, which can be scored again. Without a folder, nothing is kept."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        if folder:
            if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
                raise NeurotableError(f"--save needs a new or empty folder, which {folder} is not")
            folder.mkdir(parents=True, exist_ok=True)

    @property
    def wanted(self) -> bool:
        return self._folder is not None

    def picture(self, game: str, name: str, image: Image) -> None:
        if self._folder:
            (self._folder / game).mkdir(exist_ok=True)
            (self._folder / game / f"{name}.png").write_bytes(png(image))

    def photo(self, game: str, name: str, image: Image, setup: Image, truth: Json) -> None:
        if self._folder:
            self.picture(game, f"{name}-setup", setup)
            self.picture(game, name, image)
            lines = [{"setup": f"{name}-setup.png"}, {"photo": f"{name}.png", **truth}]
            with (self._folder / game / TRUTH).open("a", encoding="utf-8") as file:
                file.writelines(json.dumps(line) + "\n" for line in lines)
