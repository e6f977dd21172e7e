"""The fouls of Coder Mindz. docs/playing.md says when each is called."""

from enum import StrEnum


class FoulCode(StrEnum):
    """What is wrong with the pieces or the cards. Records and verdicts hold the values."""

    BLOCKED = "blocked"
    WRONG_CIRCLE = "wrong_circle"
    OTHER_BOT = "other_bot"
    OUT_OF_TURN = "out_of_turn"
    TOO_MANY = "too_many"
    TOO_FEW = "too_few"
    TWO_ADVANCED = "two_advanced"
    NOT_IN_LEVEL = "not_in_level"
    SHOOT_USED = "shoot_used"
    NO_FUNCTION = "no_function"
    TOKEN_LEFT = "token_left"
    TOKEN_NOT_PASSED = "token_not_passed"
    TOKEN_MOVED = "token_moved"
