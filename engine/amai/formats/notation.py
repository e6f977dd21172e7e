"""A match as lines that people read and type, such as `3. red: event 8; Sound: Sound Data; discard Legal`."""

import re
import statistics
from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from engine.amai.formats.validate import validate
from engine.amai.match.entered_turn import possible
from engine.amai.match.history import Match, PastTurn, Recount
from engine.amai.match.setup import start_match
from engine.amai.rules.cards import CONDITIONS, KINDS, SPECIALISATIONS
from engine.amai.rules.contentfile import ContentError, parse_content
from engine.amai.rules.work import Happening, Loss, Play, Step, Work
from engine.errors import NotationError, RulesError, known
from engine.events import Event, MatchEnded, PlayerLeft, Prepared, Setup, TurnPlayed
from engine.validate import JUDGED, UNJUDGED

EXAMPLE = "3. red: event 8; red loses Sound Data; Graphics: Graphics Data; conditions: Legal; discard Data"
LONGEST_LINE = 1000

_TURN = re.compile(r"([0-9]{1,5}) ?[.:] ?(\w+) ?:?([^{}]*)(?:\{([\w ]*)\})?")
_NAME = re.compile(r"machine[ _-]?learning|self[ _-]?learning|[^\s,:]+")
_SPELT = {re.sub(r"\W", "", kind.lower()): kind for kind in KINDS}


def write_notation(match: Match) -> Iterator[str]:
    yield from (f"cards {line.strip()}" for line in match.start.content.source.splitlines() if line.strip())
    usual = statistics.mode([turn.source for turn in match.turns if turn.source in JUDGED] or ["typed"])
    yield from [f"source {usual}"] * (usual != "typed")
    for done in range(len(match.turns) + 1):
        if done:
            turn = match.turns[done - 1]
            mark = f" {{{turn.source.replace('_', ' ')}}}" * (turn.source != usual)
            yield f"{done}. {turn.player}: {'; '.join(_parts(turn)) or 'nothing'}{mark}"
        yield from (f"{player} leaves" for player, after in match.left.items() if after == done)
        yield from (f"{player} system {n}" for player, n in sorted(match.before(1).systems.items()) if not done)
        recounts = match.recounts.get(done + 1, {})
        yield from (
            _recounted(player, recounts[player]) for player in match.before(done + 1).players if player in recounts
        )
    yield from ["ended early"] * match.ended_early


def _recounted(player: str, work: Work) -> str:
    lanes = [f"{lane} {work.laid[lane]}" for lane in work.plan if lane in work.laid]
    return f"{player} has {', '.join([*lanes, *sorted(work.conditions)]) or 'nothing'}"


def _parts(turn: PastTurn) -> Iterator[str]:
    for happening in turn.play.events:
        yield f"event {happening.event}"
        for loss in happening.lost:
            lane = [loss.lane] if loss.lane and loss.lane != loss.card else []
            yield " ".join([loss.player, "drops" if loss.hand else "loses", *lane, loss.card])
    for lane, steps in groupby(turn.play.build, lambda step: step[0]):
        yield f"{lane or 'conditions'}: {' '.join(card for _, card in steps)}"
    yield from [f"discard {' '.join(turn.play.discard)}"] * bool(turn.play.discard)


def read_notation(setup: Setup, lines: Sequence[tuple[int, str]]) -> list[Event]:
    own = {n: line[len("cards") :].strip() for n, line in lines if line.lower().split()[:1] == ["cards"]}
    try:  # each line keeps its number, so that an error names it
        content = parse_content("\n".join(own.get(n + 1, "") for n in range(max(own, default=0))))
    except ContentError as error:
        raise NotationError(f"the cards: {error}") from error
    started = start_match(setup, content, 0)
    match, source = Match(started), "typed"
    read: list[Event] = [started]
    for number, line in lines:
        try:
            if len(line) > LONGEST_LINE and number not in own:
                raise NotationError(f"it is longer than {LONGEST_LINE} characters")
            words = [] if number in own else line.partition("#")[0].lower().split()
            if len(words) == 2 and words[0] == "source":
                source = known(words[1], JUDGED, "source")
            elif words:
                validate(match, event := _event(match, words, source))
                match.apply(event)
                read += [event, *(MatchEnded(0, (winner,)) for winner in [match.position.winner] if winner)]
        except (NotationError, RulesError) as error:
            raise type(error)(f"line {number}: {error}") from error
    return read


def _event(match: Match, words: list[str], source: str) -> Event:
    position = match.position
    match words:
        case ["ended", "early"]:
            return MatchEnded(0, (), early=True)
        case [player, "leaves"]:
            return PlayerLeft(0, known(player, position.players, "player"))
        case [player, "system", number] if re.fullmatch("[0-9]{1,2}", number):
            return Prepared(0, {"systems": {known(player, position.players, "player"): int(number)}})
        case [player, "has", *cards]:
            return Prepared(0, msgspec.to_builtins(_recount(len(match.turns) + 1, player, " ".join(cards))))
    if not (turn := _TURN.fullmatch(" ".join(words))):
        raise NotationError(f"cannot read {' '.join(words)[:60]!r}: a turn reads like '{EXAMPLE}'")
    if int(turn[1]) != len(match.turns) + 1:
        raise NotationError(f"turn {len(match.turns) + 1} comes next, not turn {turn[1]}")
    player, play = known(turn[2], position.players, "player"), _play(turn[3])
    possible(position, player, play)
    play = msgspec.structs.replace(play, won=bool(position.after(player, play).winner))
    source = known("_".join((turn[4] or source).split()), JUDGED + UNJUDGED, "source")
    return TurnPlayed(0, int(turn[1]), player, msgspec.to_builtins(play), source=source)


def _names(text: str) -> list[str]:
    return [_SPELT.get(re.sub(r"[\W_]", "", name), name) for name in _NAME.findall(text)]


def _recount(turn: int, player: str, text: str) -> Recount:
    laid, conditions = {}, []
    for part in text.split(","):
        match _names(part):
            case ["nothing"]:
                pass
            case [condition] if condition in CONDITIONS:
                conditions.append(condition)
            case [lane, count] if re.fullmatch("[0-9]", count):
                laid[lane] = int(count)
            case _:
                raise NotationError(f"cannot read {part.strip()[:60]!r}: it reads like 'red has Sound 2, Legal'")
    return Recount(turn, player, laid, tuple(conditions))


def _play(text: str) -> Play:
    events: list[Happening] = []
    build: list[Step] = []
    discard: list[str] = []
    for part in text.split(";"):
        match _names(part):
            case [] | ["nothing"]:
                pass
            case ["event", number] if re.fullmatch("[0-9]{1,2}", number):
                events.append(Happening(int(number)))
            case [player, "loses" | "drops" as verb, *lane, card] if events and len(lane) < 2:
                own_lane = card if card in SPECIALISATIONS and verb == "loses" else None
                loss = Loss(player, card, lane[0] if lane else own_lane, hand=verb == "drops")
                events[-1] = events[-1].with_loss(loss)
            case ["discard", *cards]:
                discard += cards
            case ["conditions", *cards]:
                build += [(None, card) for card in cards]
            case [lane_name, *cards] if lane_name in SPECIALISATIONS and cards:
                build += [(lane_name, card) for card in cards]
            case _:
                raise NotationError(f"cannot read {part.strip()[:60]!r}: a turn reads like '{EXAMPLE}'")
    return Play(tuple(events), tuple(build), tuple(discard))
