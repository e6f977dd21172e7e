"""Whole matches with fouls and corrections, played to the referee with perfect sight."""

from random import Random

from engine.commands import EndEarly, EnterTurn, GoOn, Leave, LetStand, TakeBack
from engine.mindz.rules.boardfile import classic, load_board
from engine.mindz.rules.cards import BASIC
from kit.mindz.plan import Plan
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from tests.support import COLOURS, DATA, VOICE, Tabletop

LEVELS = ["1.1", "1.2", "2.1", "2.2", "3.1", "3.2"]
NAMES = ["=1+1", "<b>Zoë</b>", 'O\'Neil "Bo"']


def untidy_match(seed, level, names=NAMES):
    rng = Random(seed)
    board = classic() if seed % 3 else load_board(DATA / "notched.toml")
    players = rng.sample(list(COLOURS), rng.randint(2, 4))
    setup = {
        "house_rules": rng.sample(["long_die", "easy_discard", "last_bot_home"], rng.randint(0, 2)),
        "computers": {COLOURS[players[-1]]: "easy"} if seed % 4 == 1 else {},
        "names": dict(zip(map(COLOURS.get, players), names, strict=False)),
    }
    table, sim = Tabletop(" ".join(players), level, board=board, seed=seed, **setup), SimTable(Plan(board), rng)
    acts = Script(sim, table.referee.match.start, seed, setup["computers"]).acts()
    for _, act in zip(range(rng.choice([0, 15, 40, 400])), acts, strict=False):
        table.show(max(act.rest, 1), **vars(sim.truth()))
    for _ in range(rng.randint(0, 8)):
        _correct(table, rng)
    return table


def _correct(table, rng):
    referee = table.referee
    position, offers = referee.match.position, referee.status.offers
    kind = rng.choices([TakeBack, Leave, EndEarly, EnterTurn, LetStand, GoOn], [2, 1, 1, 5, 3, 2])[0]
    if kind in (LetStand, GoOn) and EnterTurn in offers:
        who = next(name for name, colour in COLOURS.items() if colour == position.player)
        taken = {*position.bots.values(), *(circle for pair in position.tokens.values() for circle in pair)}
        table.show(bots=dict(position.bots), tokens=dict(position.tokens), cards=(), function=())
        table.turn(who, "FWD", rng.choice(sorted(position.board.circles - taken)))
    if kind not in referee.status.offers:
        return
    if kind is TakeBack:
        table.obey(TakeBack(rng.choice([None, rng.randint(1, len(referee.match.turns) or 1)])))
    elif kind is Leave:
        table.obey(Leave(rng.choice(position.racing)))
    elif kind is EnterTurn:
        question = {"cards": rng.choices(list(BASIC), k=rng.randint(1, 3))}
        if "FUNC" in position.level.kinds and position.player not in position.functions:
            question = {"cards": ["FUNC"], "function": rng.choices(list(BASIC), k=3)}
        table.obey(EnterTurn(rng.choice(referee.options(question, VOICE)["options"])["play"]))
    else:
        table.obey(kind())
