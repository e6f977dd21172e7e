"""The phases of the referee at the bench, and every way from one to another."""

from enum import Enum, auto

from engine.phases import Changes


class Phase(Enum):
    """What the referee at the bench is waiting for. None applies once the match is over."""

    SHOWING_SYSTEMS = auto()  # each player shows their AI system beside their sheet
    BETWEEN_TURNS = auto()  # no turn is open, and the last one can still be amended
    SHEET_DOWN = auto()  # the mover lays cards, and may take any of them back
    TWO_SHEETS = auto()  # another sheet lies beside the mover's, so nobody can tell whose new cards are
    SHEET_LIFTED = auto()  # the turn is judged


class Change(Enum):
    """What leads from one phase to another."""

    SYSTEM_SHOWN = auto()
    ALL_SYSTEMS_KNOWN = auto()
    TURN_OPENED = auto()  # by the mover's sheet; or the last turn again, by its own sheet or a late card
    OWN_SHEET_ALONE = auto()
    SECOND_SHEET = auto()
    OWN_SHEET_GONE = auto()
    TURN_ACCEPTED = auto()
    CORRECTED = auto()


IN_TURN = (Phase.SHEET_DOWN, Phase.TWO_SHEETS, Phase.SHEET_LIFTED)

# For each change: the phases in which it can happen, and the one to which it leads.
CHANGES: Changes[Change, Phase] = {
    Change.SYSTEM_SHOWN: ((Phase.BETWEEN_TURNS, *IN_TURN), Phase.SHOWING_SYSTEMS),
    Change.ALL_SYSTEMS_KNOWN: ((Phase.SHOWING_SYSTEMS,), Phase.BETWEEN_TURNS),
    Change.TURN_OPENED: ((Phase.BETWEEN_TURNS,), Phase.SHEET_DOWN),
    Change.OWN_SHEET_ALONE: ((Phase.TWO_SHEETS, Phase.SHEET_LIFTED), Phase.SHEET_DOWN),
    Change.SECOND_SHEET: ((Phase.SHEET_DOWN, Phase.SHEET_LIFTED), Phase.TWO_SHEETS),
    Change.OWN_SHEET_GONE: ((Phase.SHEET_DOWN, Phase.TWO_SHEETS), Phase.SHEET_LIFTED),
    Change.TURN_ACCEPTED: (IN_TURN, Phase.BETWEEN_TURNS),
    Change.CORRECTED: (tuple(Phase), Phase.BETWEEN_TURNS),
}
