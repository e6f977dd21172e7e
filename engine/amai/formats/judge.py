"""Answers the `judge` command's questions: is this Build and Discard legal?"""

from typing import Annotated

import msgspec

from engine.amai.rules.cards import CONDITIONS, KINDS, PLAYERS, SPECIALISATIONS
from engine.amai.rules.checks import MOST_CARDS, checked_rules
from engine.amai.rules.content import checked_plan
from engine.amai.rules.contentfile import shipped
from engine.amai.rules.position import Position
from engine.amai.rules.work import Play, Work
from engine.amai.text.phrases import PHRASES
from engine.errors import RulesError, cause_of, known
from engine.events import Json
from engine.i18n.messages import Voice

_FEW = msgspec.Meta(max_length=MOST_CARDS)


class _Question(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    system: dict[str, list[str]]
    laid: dict[str, int] | None = None
    conditions: list[str] | None = None
    build: Annotated[list[tuple[str | None, str]], _FEW] | None = None
    discard: Annotated[list[str], _FEW] | None = None
    house_rules: list[str] | None = None


def judge(question: object) -> Json:
    """Raises RulesError for a question that is malformed, or about a state that cannot arise."""
    try:
        asked = msgspec.convert(question, _Question)
    except msgspec.ValidationError as error:
        raise RulesError(cause_of(error)) from error
    plan, me = checked_plan(asked.system), PLAYERS[0]
    laid = {known(name, plan, "Specialisation of this system"): count for name, count in (asked.laid or {}).items()}
    if odd := next((name for name, count in laid.items() if not 0 <= count <= len(plan[name])), None):
        raise RulesError(f"{odd} has 0 to {len(plan[odd])} Features, not {laid[odd]}")
    work = Work(plan, laid, frozenset(known(card, CONDITIONS, "Condition") for card in asked.conditions or ()))
    position = Position(shipped(), (me,), (me,), checked_rules(asked.house_rules or ()), works={me: work})
    steps = [
        (None if lane is None else known(lane, SPECIALISATIONS, "lane"), known(card, KINDS, "card"))
        for lane, card in asked.build or ()
    ]
    play = Play((), tuple(steps), tuple(known(card, KINDS, "card") for card in asked.discard or ()))
    if objection := position.objection(me, play):
        return {"legal": False, "why": Voice(PHRASES).say(objection.why), "won": False}
    return {"legal": True, "why": None, "won": position.after(me, play).winner is not None}
