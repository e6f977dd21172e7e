"""Children who play Coder Mindz by the rules, and fidget in every way that docs/playing.md calls innocent.

They keep the true position themselves, and know the referee only by the events that it returns.
"""

from collections import Counter
from dataclasses import replace
from random import Random

from engine.commands import ComputersTurn
from engine.mindz.players.seat import Move, Seat
from engine.mindz.players.strategies import STRATEGIES
from engine.mindz.rules.cards import SHOOT, Card
from engine.mindz.rules.endings import Ending
from engine.mindz.rules.levels import HOUSE_RULES, LEVELS, cards_for
from engine.mindz.rules.placement import random_tokens
from engine.mindz.rules.position import Position
from engine.mindz.rules.program import best_ending
from engine.verdicts import turns_that_count
from tests.support import COLOURS, Tabletop

PAGE = 7  # the slots of the tray


class Children:
    """They set a match up from a seed, and move the pieces. `played` has the facts of each turn as they meant it."""

    def __init__(self, seed, level, *, computer):
        self.rng = rng = Random(f"{seed} {level} {computer}")
        names = rng.sample(list(COLOURS), rng.randint(2, 4))
        colours = [COLOURS[name] for name in names]
        house_rules = [rule for rule in HOUSE_RULES if self.chance(0.3)]
        advanced = not LEVELS[level].optional or self.chance(0.7)
        skills = {colour: rng.choice(["easy", "strong"]) for colour in colours}
        self.computers = {colour: skills[colour] for colour in rng.sample(colours, 1 if computer else 0)}
        self.seats = {colour: Seat(colour, STRATEGIES[skill], seed) for colour, skill in skills.items()}
        self.table = Tabletop(
            " ".join(names), level, house_rules, advanced=advanced, computers=self.computers, seed=seed
        )
        self.position = Position.start(level, self.table.started.setup.players, house_rules, advanced=advanced)
        self.played, self.rounds = [], Counter()
        self.story = []  # each change to the table, to show with a failure
        if self.position.level.tokens:
            self.place_tokens()

    def chance(self, odds):
        return self.rng.random() < odds

    def shuffled(self, things):
        return self.rng.sample(list(things), len(things))

    @property
    def seen(self):
        return self.table.seen

    def show(self, seconds=1.0, **changes):
        self.story.append(f"{self.table.t:.0f} s: {changes}")
        self.table.show(seconds, **changes)
        assert self.table.fouls == [], self.lately()

    def lately(self):
        return "\n".join([f"from {self.position}", *self.story[-30:], self.table.says])

    def put(self, colour, circle):
        if self.seen.bots.get(colour) != circle:
            self.show(bots={**self.seen.bots, colour: circle})

    def lift(self, colour):
        self.show(bots={other: circle for other, circle in self.seen.bots.items() if other != colour})

    def lay(self, cards):
        """Together, or one by one."""
        for handful in [cards] if self.chance(0.5) else [[card] for card in cards]:
            if handful:
                self.show(cards=(*self.seen.cards, *handful))

    def take(self, cards):
        if set(cards) & set(self.seen.cards):
            self.show(cards=tuple(card for card in self.seen.cards if card not in cards))

    def leave_tokens(self, colour, circles):
        if self.seen.tokens.get(colour, frozenset()) != frozenset(circles):
            tokens = {**self.seen.tokens, colour: frozenset(circles)}
            self.show(tokens={owner: lying for owner, lying in tokens.items() if lying})

    def place_tokens(self):
        """Any proper placement is accepted until the first card, so they may think again."""
        for _ in range(self.rng.randint(1, 2)):
            tokens = random_tokens(self.position.board, list(self.position.bots), self.rng)
            self.position = self.position.with_tokens(tokens)
            self.show(tokens=dict(self.position.tokens))

    def free_circle(self, colour):
        """Not its END, where a Bot that may be there is home for good."""
        taken = {*self.seen.bots.values(), self.position.board.end[colour]}.union(*self.seen.tokens.values())
        return self.rng.choice(sorted(self.position.board.circles - taken))

    def arrange(self, after, mover):
        """Puts the Bots and the mover's tokens as they are in a position, in any order."""
        todo = self.shuffled([*after.bots, "tokens"])
        while todo:
            piece = todo.pop(0)
            if piece == "tokens":
                self.leave_tokens(mover, after.tokens.get(mover, ()))
            elif any(at == after.bots[piece] for other, at in self.seen.bots.items() if other != piece):
                self.lift(next(other for other, at in self.seen.bots.items() if at == after.bots[piece]))
                todo.append(piece)
            else:
                self.put(piece, after.bots[piece])

    def note(self, move, cards, die):
        ending, function = move.ending, [card.kind for card in move.function]
        kinds = sorted(card.kind for card in cards)
        facts = (ending.bot, ending.collected, ending.shot, ending.finished)
        self.played.append((move.position.player, kinds, function, die, *facts))

    def recorded(self):
        """The turns that count, in the form of `played`."""
        return [
            (
                turn.player,
                sorted(turn.play["cards"]),
                [kind for kind, _ in turn.play.get("function", ())],
                *(turn.play[fact] for fact in ("die", "bot", "collected", "shot", "finished")),
            )
            for turn in turns_that_count(self.table.events)
        ]


class Racers(Children):
    """They play the levels 1.1 to 2.2."""

    rolled = False  # the next player could not wait

    def play(self):
        move = self.next_move(self.position)
        while move:
            following = self.next_move(move.after)
            if move.position.player in self.computers:
                self.move_for_computer(move)
            else:
                self.take_turn(move, following)
            self.position, move = move.after, following

    def next_move(self, position):
        if position.over:
            return None
        self.rounds[position.player] += 1
        move = self.seats[position.player].move(position, self.rounds[position.player] - 1)
        return move if position.player in self.computers else self.as_it_looks(move)

    def as_it_looks(self, move):
        """Of shots that leave the same table, at Bots that are on their STARTs, they mean the first."""
        if not move.ending.shot:
            return move
        looks = (move.after.bots, move.after.tokens)
        alike = (replace(move, ending=ending) for ending in move.position.endings([*move.kinds, SHOOT]))
        return next(other for other in alike if (other.after.bots, other.after.tokens) == looks)

    def move_for_computer(self, move):
        me = move.position.player
        if self.chance(0.2) and move.ending.bot != (wrong := self.free_circle(me)) and self.moves_on(move):
            self.put(me, wrong)
        self.arrange(move.after, me)
        if (move.after.bots, move.after.tokens) == (move.position.bots, move.position.tokens):
            self.show(4)  # the table leaves time to read a turn that moves nothing
        self.note(move, move.hand + self.shot_card(move), move.face)

    @staticmethod
    def moves_on(move):
        return move.ending.bot != move.position.bots[move.position.player]

    @staticmethod
    def shot_card(move):
        return [Card(move.position.player, SHOOT)] if move.ending.shot else []

    def take_turn(self, move, following):
        me, left_lying = move.position.player, self.seen.cards
        if self.may_set_off_early(move) and self.chance(0.15):
            self.rolled = False
            self.show(die=move.face)
            self.put(me, move.ending.bot)
            self.lay(self.shuffled(move.hand))
            self.end_turn(move, following)
            self.note(move, move.hand, move.face)
            return
        die = self.roll_and_lay(move)
        self.take(left_lying)
        self.lay_shoot(move)
        if move.function:
            self.lay_function(move.function)
        self.think(me)
        others = self.other_endings(move)
        if others and self.chance(0.2):
            self.arrange(move.position.after(self.rng.choice(others)), me)
            self.clear_tray()
            self.change_to(move)
        elif self.chance(0.4):
            self.walk(move)
        elif self.chance(0.1) and not move.ending.shot and self.seen.bots == move.position.bots:
            self.clear_tray()  # too soon, so the table waits for the move
            self.arrange(move.after, me)
        else:
            self.arrange(move.after, me)
        self.end_turn(move, following)
        self.note(move, move.hand + self.shot_card(move), die)

    def may_set_off_early(self, move):
        """Before their first card, in a turn that moves only their Bot."""
        plain = move.ending == Ending(move.ending.bot) and not move.function
        return plain and not self.seen.cards and len(move.position.racing) > 1

    def roll_and_lay(self, move):
        """Returns the face that the record should have."""
        hand, rolled, self.rolled = self.shuffled(move.hand), self.rolled, False
        if not rolled and self.chance(0.15):
            self.show(die=None)
            self.lay(hand)
            return None
        if not rolled and self.chance(0.2):
            old, house_rules = self.seen.die, move.position.house_rules
            self.lay(hand[:1])
            self.show(die=move.face)
            self.lay(hand[1:])
            return old if old and cards_for(old, house_rules) == len(hand) else move.face
        self.show(die=move.face)
        self.lay(hand)
        return move.face

    def lay_shoot(self, move):
        position = move.position
        shoot = Card(position.player, SHOOT)
        if move.ending.shot:
            self.lay([shoot])
        elif position.level.shoot and position.player not in position.shoot_used and self.chance(0.3):
            self.lay([shoot])
            # A shot at a Bot on its START leaves no trace, so they must show that they do not mean one.
            if self.could_shoot_unseen(position) or self.chance(0.3):
                self.take([shoot])

    @staticmethod
    def could_shoot_unseen(position):
        others = {colour: at for colour, at in position.bots.items() if colour != position.player}
        on_start = any(at == position.board.start[colour] for colour, at in others.items())
        return on_start and position.level.shoot and position.player not in position.shoot_used

    def lay_function(self, function):
        if self.chance(0.3):
            self.show(function=tuple(self.shuffled(function)))
        for count in range(self.rng.randint(1, 3), 4):
            self.show(function=tuple(function[:count]))

    def think(self, me):
        """While a card lies in the tray, they may try anything."""
        if self.chance(0.3):
            self.show(cards=tuple(self.shuffled(self.seen.cards)))
        if self.chance(0.2):
            self.lift(me)
        while self.chance(0.3):
            self.put(me, self.free_circle(me))
        if self.chance(0.1):
            self.show(10)

    def other_endings(self, move):
        """Those that can be taken back: a Bot on its END is home for good."""
        kinds = move.kinds + [card.kind for card in self.shot_card(move)]
        return [ending for ending in move.position.endings(kinds) if not ending.finished and ending != move.ending]

    def change_to(self, move):
        if move.position.next_player in self.computers:
            # All at once: half of the change could be just what the table now asks for the computer.
            self.show(bots=dict(move.after.bots), tokens=dict(move.after.tokens))
        else:
            self.arrange(move.after, move.position.player)

    def walk(self, move):
        """Card by card. Each may be taken out as it is played, and each token as the Bot stops on it."""
        me, cards = move.position.player, move.hand + self.shot_card(move)
        takes_out = self.chance(0.5)
        for step in move.position.explain([card.kind for card in cards], move.ending):
            if step.card == SHOOT:
                self.put(move.ending.shot, move.after.bots[move.ending.shot])
            self.put(me, step.bot)
            if self.chance(0.5):
                self.leave_tokens(me, self.seen.tokens.get(me, frozenset()) - {step.bot})
            lying = [card for card in self.seen.cards if card.kind != SHOOT]
            if takes_out and len(lying) > 1:
                self.take([card for card in lying if card.kind == step.card][:1])
        self.arrange(move.after, me)

    def clear_tray(self):
        if self.seen.cards or self.seen.function:
            self.show(cards=(), function=())

    def end_turn(self, move, following):
        me, lying = move.position.player, self.seen.cards
        upcoming = following.position.player if following else me
        hands_over = upcoming != me and upcoming not in self.computers
        if hands_over and self.moves_on(move) and self.chance(0.2):
            self.show(die=following.face)
            self.rolled = True
        if hands_over and self.moves_on(move) and not move.function and self.chance(0.2):
            return  # the cards are left lying
        self.clear_tray()
        if upcoming != me and self.chance(0.15):
            self.lay(lying)
            self.clear_tray()
        if following and not move.ending.finished and self.chance(0.15):
            self.lift(me)
            self.put(me, move.ending.bot)


class Programmers(Children):
    """They play the Autonomous levels. Now and then one calls too soon."""

    def play(self):
        while not self.position.over:
            position, me = self.position, self.position.player
            self.rounds[me] += 1
            move = self.seats[me].call(position, self.rounds[me])
            if me in self.computers:
                self.table.obey(ComputersTurn())
                if move:
                    self.call_for_computer(move)
            else:
                move = self.take_turn(move)
            self.position = move.after if move else replace(position, player=position.next_player)

    def call_for_computer(self, move):
        self.arrange(move.after, move.position.player)
        self.show()
        self.note_call(move, move.hand)

    def take_turn(self, move):
        """Returns the call, if there is one."""
        position, me = self.position, self.position.player
        program = self.seats[me].program(position, self.rounds[me])
        if program and self.chance(0.1):  # shown, and withdrawn
            self.lay(program[:PAGE])
            self.take(program)
        if program and not move and self.chance(0.04):
            move = Move(position, None, program, [], best_ending(position, [card.kind for card in program]))
        if move:
            self.call(move)
        return move

    def call(self, move):
        position, me = move.position, move.position.player
        steps, shown = position.explain(move.kinds, move.ending), []
        for first in range(0, len(steps), PAGE):
            self.take(shown)
            shown += (page := move.hand[first : first + PAGE])
            self.lay_page(page)
            self.walk(me, [step.bot for step in steps[first : first + PAGE]])
        if not move.ending.finished:
            self.take(shown)
            self.put(me, position.bots[me])
            self.leave_tokens(me, position.tokens[me])
            self.show(21)  # the longest that the table waits for another page
        self.arrange(move.after, me)
        self.note_call(move, shown)

    def lay_page(self, page):
        if self.chance(0.3):
            self.lay(self.shuffled(page))
            self.show(cards=tuple(page))
        else:
            self.lay(page)

    def walk(self, me, circles):
        for circle in circles:
            if self.chance(0.1):
                self.lift(me)
            self.put(me, circle)
            if self.chance(0.7):
                self.leave_tokens(me, self.seen.tokens.get(me, frozenset()) - {circle})

    def note_call(self, move, cards):
        """After a call that fails, the Bot and its tokens are back where they began."""
        if not move.ending.finished:
            move = replace(move, ending=Ending(move.position.bots[move.position.player]))
        self.note(move, cards, None)
