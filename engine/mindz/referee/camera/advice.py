"""The lamps, and what the table says while players try things out."""

from dataclasses import replace

from engine.game import Lamp
from engine.i18n.messages import message
from engine.mindz.referee.camera.findings import Wait
from engine.mindz.referee.camera.fouls import blocked
from engine.mindz.referee.camera.turn import Turn
from engine.mindz.rules.endings import Ending
from engine.mindz.rules.names import bot_name, card_names
from engine.mindz.rules.position import Position
from engine.mindz.sighting import Sighting


def lamps(position: Position, seen: Sighting, *, ok: bool = False, shoot_laid: bool = False) -> frozenset[Lamp]:
    lit = {
        Lamp.OK: ok,
        Lamp.SAFE: seen.bots.get(position.player) in position.board.safe,
        Lamp.BLOCKED: not ok and blocked(position, seen, shoot_fired=shoot_laid),
    }
    return frozenset(lamp for lamp, on in lit.items() if on)


def advise(turn: Turn, seen: Sighting, ending: Ending | None) -> Wait:
    bot = bot_name(turn.player)
    if not ending and (why := blocked(turn.position, seen, shoot_fired=turn.shoot.was_laid)):
        return Wait(why)
    if lacks := turn.lacks():
        return replace(lacks, becomes=None)
    if ending and turn.has_moved(ending):
        return Wait(message("advice.good", bot=bot))
    return Wait(message("advice.move", bot=bot, cards=card_names(turn.kinds)))
