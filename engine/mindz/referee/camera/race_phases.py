"""The phases of the referee of a race, and every way from one to another."""

from enum import Enum, auto

from engine.phases import Changes


class Phase(Enum):
    """What the referee of a race is waiting for. None applies once the match is over."""

    SETTING_UP = auto()  # the pieces go where the match has them, and the tray is cleared
    RESUMING = auto()  # the same, but the mover's cards may stay in the tray
    BETWEEN_TURNS = auto()  # the last turn can still be amended
    COMPUTERS_TURN = auto()  # somebody moves the computer's pieces for it
    MOVING = auto()  # the mover's cards lie in the tray, so no place of a piece is a foul
    CARDS_OUT = auto()  # the cards are gone, and the pieces stand in no legal ending
    OVERDUE = auto()  # nor did they at the next player's first card, so what is unfinished is a foul


class Change(Enum):
    """What leads from one phase to another."""

    PIECES_IN_PLACE = auto()
    FIRST_CARD = auto()
    LAST_TURN_REOPENED = auto()  # its player has laid more cards, or the same ones again
    COMPUTER_IS_NEXT = auto()
    CARDS_LAID = auto()
    CARDS_TAKEN_OUT = auto()
    NEXT_PLAYERS_CARD = auto()
    LAST_TURN_AMENDED = auto()  # so the turn in play starts from another position
    TURN_ACCEPTED = auto()  # or let stand
    STARTED_AFRESH = auto()  # missed turns were recorded, or the mover has cleared old cards away to roll again
    TAKEN_BACK = auto()
    CORRECTED = auto()  # a turn was entered, a player has left, or the match was ended


BEFORE_PLAY = (Phase.SETTING_UP, Phase.RESUMING)
BEFORE_TURN = (Phase.BETWEEN_TURNS, Phase.COMPUTERS_TURN)
IN_TURN = (Phase.MOVING, Phase.CARDS_OUT, Phase.OVERDUE)

# For each change: the phases in which it can happen, and the one to which it leads. None is the same one again.
CHANGES: Changes[Change, Phase] = {
    Change.PIECES_IN_PLACE: (BEFORE_PLAY, Phase.BETWEEN_TURNS),
    Change.FIRST_CARD: ((Phase.BETWEEN_TURNS,), Phase.MOVING),
    Change.LAST_TURN_REOPENED: (BEFORE_TURN, Phase.MOVING),
    Change.COMPUTER_IS_NEXT: ((Phase.BETWEEN_TURNS,), Phase.COMPUTERS_TURN),
    Change.CARDS_LAID: ((Phase.CARDS_OUT, Phase.OVERDUE), Phase.MOVING),
    Change.CARDS_TAKEN_OUT: ((Phase.MOVING,), Phase.CARDS_OUT),
    Change.NEXT_PLAYERS_CARD: ((Phase.MOVING, Phase.CARDS_OUT), Phase.OVERDUE),
    Change.LAST_TURN_AMENDED: ((Phase.COMPUTERS_TURN, Phase.CARDS_OUT, Phase.OVERDUE), None),
    Change.TURN_ACCEPTED: ((Phase.COMPUTERS_TURN, *IN_TURN), Phase.BETWEEN_TURNS),
    Change.STARTED_AFRESH: ((*BEFORE_TURN, *IN_TURN), Phase.BETWEEN_TURNS),
    Change.TAKEN_BACK: (tuple(Phase), Phase.SETTING_UP),
    Change.CORRECTED: (tuple(Phase), Phase.RESUMING),
}
