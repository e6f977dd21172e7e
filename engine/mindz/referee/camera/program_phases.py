"""The phases of the referee of the Autonomous levels, and every way from one to another."""

from enum import Enum, auto

from engine.phases import Changes


class Phase(Enum):
    """What the referee of the Autonomous levels is waiting for. None applies once the match is over."""

    SETTING_UP = auto()  # the pieces go where the match has them, and the tray is cleared
    BUILDING = auto()  # the players build their programs, and may show one and withdraw it
    COMPUTERS_CALL = auto()  # somebody moves the computer's pieces for it
    CALLING = auto()  # a player walks their Bot through their program


class Change(Enum):
    """What leads from one phase to another."""

    PIECES_IN_PLACE = auto()
    COMPUTER_CALLS = auto()
    BOT_SETS_OFF = auto()
    CALL_ENDED = auto()  # at the END, or failed
    CORRECTED = auto()


# For each change: the phases in which it can happen, and the one to which it leads.
CHANGES: Changes[Change, Phase] = {
    Change.PIECES_IN_PLACE: ((Phase.SETTING_UP,), Phase.BUILDING),
    Change.COMPUTER_CALLS: ((Phase.BUILDING,), Phase.COMPUTERS_CALL),
    Change.BOT_SETS_OFF: ((Phase.BUILDING,), Phase.CALLING),
    Change.CALL_ENDED: ((Phase.COMPUTERS_CALL, Phase.CALLING), Phase.BUILDING),
    Change.CORRECTED: (tuple(Phase), Phase.SETTING_UP),
}
