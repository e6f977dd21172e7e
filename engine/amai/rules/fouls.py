"""The fouls of amai!. docs/amai.md says when each is called."""

from enum import StrEnum


class FoulCode(StrEnum):
    """Why a card may not lie where it does. Records and verdicts hold the values."""

    WRONG_PLACE = "wrong_place"
    NOT_NEEDED = "not_needed"
    NO_SPECIALISATION = "no_specialisation"
    WRONG_ORDER = "wrong_order"
    MIXED_DISCARD = "mixed_discard"
    NO_BUILD = "no_build"
    WRONG_LOSS = "wrong_loss"
    NOT_LOST = "not_lost"
    OUT_OF_TURN = "out_of_turn"


ABOUT_EVENTS = (FoulCode.WRONG_LOSS, FoulCode.NO_BUILD)  # those that an Event which was not seen would explain
