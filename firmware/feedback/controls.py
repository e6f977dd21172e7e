"""What the two buttons do. They are enough to play with no screen at all."""

from collections.abc import Callable

from engine.commands import AskHint, Command, ComputersTurn, GoOn, LetStand, StartAsTheyStand, TakeBack
from engine.errors import NeurotableError
from engine.i18n.messages import _
from firmware.devices.buttons import Buttons, Press
from firmware.table.cues import Chime
from firmware.table.table import Table


class Controls:
    def __init__(self, buttons: Buttons, table: Table, power_off: Callable[[], None]) -> None:
        self._buttons, self._table, self._power_off = buttons, table, power_off

    def step(self) -> None:
        """On the table's thread. A command that does not apply is refused aloud, like any other."""
        for press in self._buttons.presses():
            handle = self._table.handle
            in_play = bool(
                handle.state["turn"] and handle.state["match"]["opened"] and not handle.state["match"]["resuming"]
            )
            corrects = press in (Press.FIX, Press.FIX_LONG) or (press is Press.PLAY_LONG and in_play)
            if press is Press.BOTH_LONG:
                self._shut_down()
            elif corrects and not handle.settings.buttons.correcting:
                self._table.say(Chime.WAIT, _("that is turned off at this table"))
            else:
                handle.send(_command(press, handle.state["offers"], in_play=in_play), handle.state["revision"])

    def _shut_down(self) -> None:
        try:
            self._power_off()
            self._table.say(Chime.WIN, _("Goodbye! The match is saved. Wait until the Pi's green light is off."))
        except NeurotableError as error:
            self._table.say(Chime.WAIT, str(error))


def _command(press: Press, offers: list[str], *, in_play: bool) -> Command:
    if press is Press.FIX_LONG:
        return TakeBack()
    if press is Press.FIX:
        return GoOn() if "go-on" in offers and "let-stand" not in offers else LetStand()
    if press is Press.PLAY_LONG or not (in_play or "hint" in offers):
        return StartAsTheyStand()
    return ComputersTurn() if "computers-turn" in offers and "hint" not in offers else AskHint()
