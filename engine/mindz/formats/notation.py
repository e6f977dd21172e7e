"""A match as lines that people read and type, such as `3. red (4) ANY2 SHOOT > c4 shoots green`."""

import re
import statistics
from collections.abc import Iterator, Sequence

import msgspec

from engine.errors import BoardError, NotationError, RulesError, known
from engine.events import Event, MatchEnded, MatchStarted, PlayerLeft, Prepared, Setup, TurnPlayed
from engine.mindz.formats.validate import validate
from engine.mindz.match.entered_turn import EnteredTurn, allowed_play, legal_play
from engine.mindz.match.history import Layout, Match, PastTurn
from engine.mindz.match.setup import start_match
from engine.mindz.rules.boardfile import classic, parse_board
from engine.validate import JUDGED, UNJUDGED

EXAMPLE = "3. red (4) ANY2 SHOOT > c4 takes b5 shoots green"
LONGEST_LINE = 1000

_TURN = re.compile(
    r"(?P<number>[0-9]{1,5}) ?[.:] ?(?P<player>\w+)(?: ?\( ?(?P<die>[0-9]) ?\))?(?P<cards>[\w ]*)-?[>→]"
    r"(?P<deeds>[\w ]*)(?:\{(?P<source>[\w ]*)(?::(?P<stands>[\w ]*))?\})?"
)
_DEEDS = re.compile(r" ?(takes(?: [a-z][0-9]+)+|shoots \w+|home)")


def write_notation(match: Match) -> Iterator[str]:
    if (board := match.start.board) != classic():
        yield from (f"board {line.strip()}" for line in board.source.splitlines() if line.strip())
    usual = statistics.mode([turn.source for turn in match.turns if turn.source in JUDGED] or ["typed"])
    yield from [f"source {usual}"] * (usual != "typed")
    for done in range(len(match.turns) + 1):
        if done:
            yield f"{done}. {_written(match.turns[done - 1], usual)}"
        else:
            yield from _programs(match)
        yield from (f"{colour} leaves" for colour, after in match.left.items() if after == done)
        for colour, circles in sorted(match.before(1).tokens.items()) if not done else ():
            yield f"{colour} tokens {' '.join(sorted(circles))}"
    yield from ["ended early"] * match.ended_early


def _programs(match: Match) -> Iterator[str]:
    for colour, count in sorted((+match.rounds).items()):
        if colour in match.computers:
            yield f"{colour} builds {count}"
        yield from (" ".join([colour, "adds", *cards]) for cards in match.added.get(colour, ()))


def _written(turn: PastTurn, usual: str) -> str:
    play = turn.play
    words = [turn.before.player, *[f"({play.die})"] * bool(play.die), *play.cards]
    words += ["function", *(kind for kind, _ in play.function)] if play.function else []
    words += [">", "fails" if play.lost_at is not None else play.bot]
    words += ["takes", *play.collected] if play.collected else []
    words += ["shoots", play.shot] if play.shot else []
    words += ["home"] * play.finished
    stands = ""
    if play.stands:
        pieces = [f"{colour} {circle}" for colour, circle in sorted(play.stands.bots.items())]
        pieces += [" ".join([colour, "tokens", *circles]) for colour, circles in sorted(play.stands.tokens.items())]
        stands = f": {', '.join(pieces)}"
    return " ".join(words + [f"{{{turn.source.replace('_', ' ')}{stands}}}"] * (turn.source != usual))


def read_notation(setup: Setup, lines: Sequence[tuple[int, str]]) -> list[Event]:
    drawn = {n: line[len("board") :].strip() for n, line in lines if line.lower().split()[:1] == ["board"]}
    try:  # each line keeps its number, so that the board's errors name it
        board = parse_board("\n".join(drawn.get(n + 1, "") for n in range(max(drawn)))) if drawn else classic()
    except BoardError as error:
        raise NotationError(f"the board: {error}") from error
    reader = _Reader(start_match(setup, board, 0))
    for number, line in lines:
        try:
            if number not in drawn:
                reader.read(line)
        except (NotationError, RulesError) as error:
            raise type(error)(f"line {number}: {error}") from error
    if reader.placed:
        raise RulesError(f"line {lines[-1][0]}: the tokens of some players are missing")
    return reader.events


class _Reader:
    def __init__(self, started: MatchStarted) -> None:
        self.events: list[Event] = [started]
        self.placed: dict[str, list[str]] = {}  # until all players' tokens are there
        self._match, self._source = Match(started), "typed"

    def read(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise NotationError(f"it is longer than {LONGEST_LINE} characters")
        words, players = re.sub("[,;]", " ", line.partition("#")[0].lower()).split(), self._match.position.bots
        match words:
            case []:
                pass
            case ["source", source]:
                self._source = known(source, JUDGED, "source")
            case ["ended", "early"] if not self._match.over:
                self._add(MatchEnded(0, self._match.position.finished, early=True))
            case [colour, "leaves"]:
                self._add(PlayerLeft(0, known(colour, players, "player")))
            case [colour, "builds", count] if re.fullmatch("[0-9]{1,3}", count):
                for _ in range(int(count)):
                    self._add(Prepared(0, {"round": colour}))
            case [colour, "adds", *cards]:
                self._add(Prepared(0, {"round": colour, "adds": [card.upper() for card in cards]}))
            case [colour, "tokens", *circles]:
                self.placed[known(colour, players, "player")] = sorted(circles)
                if len(self.placed) == len(players):
                    self._add(Prepared(0, {"tokens": self.placed}))
                    self.placed = {}
            case _ if turn := _TURN.fullmatch(" ".join(words)):
                self._add(self._turn(turn))
            case _:
                raise NotationError(f"cannot read {line[:60]!r}: a turn reads like '{EXAMPLE}'")

    def _add(self, event: Event) -> None:
        was_over = self._match.over
        validate(self._match, event)
        self._match.apply(event)
        self.events.append(event)
        if self._match.position.over and not was_over:
            self.events.append(MatchEnded(0, self._match.position.finished))

    def _turn(self, turn: re.Match[str]) -> TurnPlayed:
        number, position = len(self._match.turns) + 1, self._match.position
        if int(turn["number"]) != number:
            raise NotationError(f"turn {number} comes next, not turn {turn['number']}")
        if not self._match.is_set_up:
            raise RulesError("each player's tokens come first, in a line such as 'red tokens b5 c7'")
        player = known(turn["player"], position.bots, "player")
        source = known("_".join((turn["source"] or self._source).split()), JUDGED + UNJUDGED, "source")
        entered = _claim(turn, player)
        if source in UNJUDGED:
            play = allowed_play(position, entered, _layout(turn["stands"]) if turn["stands"] is not None else None)
        else:
            play = legal_play(position, entered, self._match.computer(player))
        return TurnPlayed(0, number, player, msgspec.to_builtins(play), source=source)


def _claim(turn: re.Match[str], player: str) -> EnteredTurn:
    cards, _, function = turn["cards"].partition("function")
    circle, _, rest = turn["deeds"].strip().partition(" ")
    if not circle or _DEEDS.sub("", rest):
        raise NotationError(f"after > comes a circle, then any of takes, shoots and home, as in '{EXAMPLE}'")
    deeds = {word: more for word, *more in map(str.split, _DEEDS.findall(rest))}
    return EnteredTurn(
        tuple(cards.upper().split()),
        None if circle == "fails" else circle,
        tuple(deeds["takes"]) if "takes" in deeds else None,
        deeds["shoots"][0] if "shoots" in deeds else None,
        False if circle == "fails" else "home" in deeds or None,
        int(turn["die"]) if turn["die"] else None,
        tuple(function.upper().split()),
        player,
    )


def _layout(text: str) -> Layout:
    pieces = re.compile(r" ?([a-z]+) (?:tokens((?: [a-z][0-9]+)*)|([a-z][0-9]+))")
    if pieces.sub("", text).strip():
        raise NotationError("the pieces read like '{let stand: red a6, green b3, red tokens b5}'")
    found = pieces.findall(text)
    bots = {colour: circle for colour, _, circle in found if circle}
    return Layout(bots, {colour: tuple(sorted(at.split())) for colour, at, circle in found if not circle})
