"""Follows one player's die and cards through their turn."""

from collections.abc import Sequence

from engine.messages import Message, message
from engine.mindz.cards import ADVANCED, BASIC, FUNC, SHOOT, Card
from engine.mindz.endings import Ending, Search
from engine.mindz.findings import Foul, Wait
from engine.mindz.levels import cards_for
from engine.mindz.match import Play
from engine.mindz.position import Position
from engine.mindz.sighting import Sighting
from engine.mindz.words import bot_name, card_name, card_names

HIGHEST_FACE = 6


class Turn:
    def __init__(self, number: int, position: Position) -> None:
        self.number, self.player, self._before = number, position.player, position
        self.drawn: list[Card] = []
        self.shoot_laid = False
        self.accepted: Play | None = None
        self.stood: Ending | None = None  # the legal ending in which the pieces were last seen
        self.seen_home: set[str] = set()  # the Bots that have been seen on their STARTs
        self.next_has_begun = False  # so that Bot may be anywhere
        self.is_overdue = False  # the next player's first card has come
        self._shoot_taken_back = self._has_drawn = False
        self._faces: list[int | None] = []  # at the first card, then each later roll before the Bot moved
        self._function: tuple[Card, ...] = ()
        self._moved = False
        self._in_tray: set[Card] = set()
        self._searches: dict[tuple[tuple[Card, ...], tuple[str, ...]], Search] = {}

    @property
    def begun(self) -> bool:
        return bool(self._faces)

    @property
    def position(self) -> Position:
        """Before the turn, with the Function that the turn has made."""
        return self._before.with_function([card.kind for card in self._function]) if self._function else self._before

    def rebase(self, position: Position) -> None:
        """The turn before this one was amended."""
        self._before, self._searches = position, {}

    def watch(self, cards: Sequence[Card], seen: Sighting) -> Foul | None:
        """Takes in the player's cards that lie in the tray. One that may not be there is a foul, and never counts."""
        if not (cards or self.begun):
            return None
        if not self._has_drawn:  # SHOOT alone may come before the roll
            self._faces = [seen.die]
        elif not self._moved and seen.die and seen.die not in self._faces:
            self._faces.append(seen.die)
        self._has_drawn |= any(card.kind != SHOOT for card in cards)
        self.seen_home |= {colour for colour, at in seen.bots.items() if at == self._before.board.start[colour]}
        if self._needs_function(seen) and not (self._function and self._moved):
            self._function = seen.function
        if {card.kind for card in self._in_tray - set(cards)} == {SHOOT} and not self._moved:
            self._shoot_taken_back = True
        self._moved |= seen.bots.get(self.player) not in (None, self._before.bots[self.player])
        self._in_tray = set(cards)
        if foul := self.objection(cards):
            return foul
        self.drawn += self.new(cards)
        if any(card.kind == SHOOT for card in cards):
            self.shoot_laid, self._shoot_taken_back = True, False
        return None

    def has_moved(self, ending: Ending) -> bool:
        """Whether the player has shown that they mean this ending, and have not just left the Bot where it was."""
        stays = ending.bot == self._before.bots[self.player] and not ending.collected
        shot_shows = ending.shot and self._before.bots[ending.shot] != self._before.board.start[ending.shot]
        return bool(self._moved or not stays or shot_shows or self.accepted or self.endings() == [ending])

    def _needs_function(self, seen: Sighting) -> bool:
        fits = [card.colour == self.player and card.kind in BASIC for card in seen.function] == [True] * 3
        return fits and self.player not in self._before.functions

    def new(self, cards: Sequence[Card]) -> list[Card]:
        return [card for card in cards if card.kind != SHOOT and card not in self.drawn]

    def objection(self, cards: Sequence[Card]) -> Foul | None:
        """Why these cards cannot all be part of this turn."""
        level, new = self._before.level, self.new(cards)

        def foul(code: str, key: str, **values: str | int | Message | tuple[Message, ...]) -> Foul:
            return Foul(code, self.player, message(key, bot=bot_name(self.player), **values), about_pieces=False)

        if odd := next((card for card in cards if card.kind not in level.kinds), None):
            return foul("not_in_level", "foul.not_in_level", card=card_name(odd.kind), level=level.name)
        if self.player in self._before.shoot_used and any(card.kind == SHOOT for card in cards):
            return foul("shoot_used", "foul.shoot_used")
        if (extra := len(self.drawn) + len(new) - max(self._counts)) > 0:
            if extra == len(new):
                return foul("too_many", "foul.too_many.these", most=max(self._counts), cards=card_names(new))
            return foul("too_many", "foul.too_many", most=max(self._counts), extra=extra)
        if len(advanced := [card for card in (*self.drawn, *new) if card.kind in ADVANCED]) > 1:
            return foul("two_advanced", "foul.two_advanced", card=card_name(advanced[-1].kind))
        return None

    @property
    def _counts(self) -> set[int]:
        """How many cards the hand may have. With no die in view, any number that a die allows."""
        faces = range(1, HIGHEST_FACE + 1) if None in self._faces else filter(None, self._faces)
        return {cards_for(face, self._before.house_rules) for face in faces}

    def lacks(self) -> Wait | None:
        """What is still to be laid before the hand is whole."""
        bot = bot_name(self.player)
        if len(self.drawn) not in self._counts:
            count = min(count for count in self._counts if count > len(self.drawn))
            return Wait(message("wait.cards", bot=bot, count=count, laid=len(self.drawn)), becomes="too_few")
        if FUNC in self.kinds and self.player not in self.position.functions:
            return Wait(message("wait.function", bot=bot), becomes="no_function")
        return None

    @property
    def kinds(self) -> list[str]:
        return [card.kind for card in self.drawn]

    def search(self, *, shoot: bool) -> Search:
        position = self.position
        cards = [kind for kind in self.kinds if kind != FUNC or self.player in position.functions] + [SHOOT] * shoot
        key = (self._function, tuple(cards))
        if key not in self._searches:
            self._searches[key] = position.search(cards)
        return self._searches[key]

    def endings(self) -> list[Ending]:
        """The legal endings. A shot at a Bot on its START leaves no trace, so the likelier reading comes first."""
        plain = self.search(shoot=False).endings()
        shots = self.search(shoot=True).endings() if self.shoot_laid else []
        return plain + shots if self._shoot_taken_back else shots + plain

    def play(self, ending: Ending) -> Play:
        cards = self.drawn + [Card(self.player, SHOOT)] * bool(ending.shot)
        return Play(
            tuple(card.kind for card in cards),
            ending.bot,
            ending.collected,
            ending.shot,
            ending.finished,
            self._face,
            tuple(card.number for card in cards),
            tuple((card.kind, card.number) for card in self._function if FUNC in self.kinds),
            tuple(self.search(shoot=bool(ending.shot)).explain(ending)) if ending in self.endings() else (),
        )

    @property
    def _face(self) -> int | None:
        fitting = (f for f in self._faces if f and cards_for(f, self._before.house_rules) == len(self.drawn))
        return next(fitting, self._faces[0])

    def notices(self, ending: Ending) -> list[Message]:
        bot, notices = bot_name(self.player), []
        if self._face != self._faces[0] and self._face:
            notices.append(message("notice.late_roll", bot=bot, face=self._face))
        if self.shoot_laid and not ending.shot:
            notices.append(message("notice.shoot_kept", bot=bot))
        if ending.shot and self._before.bots[ending.shot] == self._before.board.start[ending.shot]:
            notices.append(message("notice.shoot_spent", bot=bot, target=bot_name(ending.shot)))
        return notices
