"""Chimes and speech on the table's own loudspeaker, through espeak-ng and ALSA's aplay."""

import io
import logging
import queue
import shutil
import subprocess
import threading
import wave
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

log = logging.getLogger(__name__)

Tune = Sequence[tuple[float, float]]  # hertz and seconds

RATE = 22050  # espeak-ng's own
WORDS_A_MINUTE = 150
TIMEOUT = 10.0  # seconds


def can_speak() -> bool:
    return shutil.which("espeak-ng") is not None


def sound(tune: Tune, text: str, language: str) -> bytes:
    """The tune and then the words, as a WAV file. Without espeak-ng, the tune alone."""
    with wave.open(out := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for hertz, seconds in tune:
            t = np.arange(round(seconds * RATE)) / RATE
            swell = np.minimum(t / 0.005, 1) * (1 - t / seconds)  # no click at either end
            file.writeframes((12000 * swell * np.sin(2 * np.pi * hertz * t)).astype("<i2").tobytes())
        file.writeframes(_spoken(text, language))
    return out.getvalue()


def _spoken(text: str, language: str) -> bytes:
    # The text goes in on standard input, so it is never an option. Two brackets would begin phonemes.
    command = ["espeak-ng", "--stdin", "--stdout", "-b", "1", "-v", language, "-s", str(WORDS_A_MINUTE)]
    with suppress(OSError, subprocess.SubprocessError, wave.Error, EOFError):
        done = subprocess.run(command, input=text.replace("[", " ").encode(), capture_output=True, timeout=TIMEOUT)
        with wave.open(io.BytesIO(done.stdout)) as file:
            return bytes(file.readframes(len(done.stdout)))
    return b""


class Speaker:
    """It works on a thread of its own, and a new cue cuts the last one short."""

    def __init__(self, player: Sequence[str] = ("aplay", "-q")) -> None:
        self._player, self._warned = player, False
        self._cues: queue.SimpleQueue[tuple[Tune, str, str] | None] = queue.SimpleQueue()
        self._playing: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._work, name="speaker", daemon=True)
        self._thread.start()

    def say(self, tune: Tune, text: str, language: str) -> None:
        self._cues.put((tune, text, language))
        self._hush()

    def _hush(self) -> None:
        if playing := self._playing:
            playing.kill()

    def _work(self) -> None:
        while cue := self._cues.get():
            if self._cues.empty() and (cause := self._play(sound(*cue))) and not self._warned:
                log.warning("The table cannot speak: %s. It needs espeak-ng, alsa-utils and a loudspeaker.", cause)
                self._warned = True

    def _play(self, wav: bytes) -> str | None:
        """Returns what went wrong."""
        try:
            with subprocess.Popen(self._player, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as self._playing:
                if not self._cues.empty():
                    self._hush()
                complaint = self._playing.communicate(wav)[1].decode(errors="replace").strip()
        except OSError as error:
            return f"{self._player[0]}: {error.strerror}"
        if self._playing.returncode > 0:
            return complaint.rpartition("\n")[2] or "there is no sound card"
        return None if can_speak() else "espeak-ng is not installed"

    def close(self) -> None:
        self._cues.put(None)
        self._hush()
        self._thread.join(TIMEOUT)
