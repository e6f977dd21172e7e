"""Which turn of a race is in play, and how turns get into the record and are amended there."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.events import Source
from engine.foul_timer import FoulTimer
from engine.i18n.messages import Message, message
from engine.lookout import LAG, Lookout
from engine.mindz.match.history import Match
from engine.mindz.match.play import Play, as_play
from engine.mindz.players.seat import Move
from engine.mindz.referee.camera.findings import Foul
from engine.mindz.referee.camera.fits import fits, on_the_move, other_endings
from engine.mindz.referee.camera.overrule import as_it_stands, before_setting_off, can_go_on, missed_turns, seen_ending
from engine.mindz.referee.camera.reading import Reading
from engine.mindz.referee.camera.strays import stands, strays
from engine.mindz.referee.camera.turn import Turn
from engine.mindz.rules.cards import Card
from engine.mindz.rules.endings import Ending
from engine.mindz.rules.names import bot_name, card_names
from engine.mindz.rules.position import Position
from engine.mindz.sighting import Sighting
from engine.referee import NewEvents


class Turns:
    """The turn in play, the last one while it can be amended, and the cards that belong to neither any more."""

    def __init__(self, match: Match, events: NewEvents, fouls: FoulTimer[Foul], lookout: Lookout) -> None:
        self._match, self._events, self._fouls, self._lookout = match, events, fouls, lookout
        self.accepted_at = events.t  # of the latest turn
        self._dealt: tuple[Position, Move | None] | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forgets the turn in play, and waits for the one that the match is at."""
        self.current = Turn(self._match.next_turn, self._match.position)
        self.last: Turn | None = None
        self.spent: set[Card] = set()  # they have counted, and were left in the tray
        self.too_eager: set[str] = set()  # who moved their Bot while their cards lay out of turn
        self._other_plays: list[Play] = []  # the other ways in which the last turn can be read, the latest last
        self._unchecked: set[str] = set()  # the circles on which the last turn's ending has yet to be seen

    def lying(self, seen: Sighting) -> tuple[list[Card], list[Card]]:
        """The cards in the tray that may still count: the mover's, and everybody else's."""
        cards, mover = [card for card in seen.cards if card not in self.spent], self.current.player
        return [card for card in cards if card.colour == mover], [card for card in cards if card.colour != mover]

    def has_set_off(self, seen: Sighting) -> bool:
        mover = self.current.player
        return seen.bots.get(mover) not in (None, self.current.position.bots[mover])

    @property
    def computers_move(self) -> Move | None:
        """If the turn in play is a computer's. It is worked out once for each position."""
        position = self.current.position
        if self._dealt is None or self._dealt[0] is not position:
            self._dealt = (position, self._match.computers_move(position))
        return self._dealt[1]

    # Accepting

    def accept(self, reading: Reading, ending: Ending) -> None:
        turn, notices = self.current, []
        if reading.own and not ending.finished:
            notices.append(message("notice.cards_left", bot=bot_name(turn.player)))
        self._close(turn.play(ending), Source.CAMERA, notices)
        if reading.moving:
            self._other_plays = [turn.play(other) for other in reading.endings[1:]]
        self.spent |= set(reading.own)

    def accept_computers(self, move: Move) -> None:
        turn = self.current
        self._fouls.mend()
        self._events.add_turn(turn.number, turn.player, as_play(move, self._match.computer(turn.player)), Source.CAMERA)
        self.current, self.last = Turn(turn.number + 1, self._match.position), None
        self.accepted_at, self._other_plays = self._events.t, []

    def let_stand(self, seen: Sighting, *, next_has_begun: bool) -> None:
        turn = self.current
        play = turn.play(seen_ending(turn.position, seen, may_have_shot=turn.shoot.was_laid))
        moving = (turn.position.next_player,) if next_has_begun else ()
        self._close(as_it_stands(play, turn.position, seen, moving), Source.LET_STAND)
        self.spent |= {card for card in seen.cards if card.colour == turn.player}

    def go_on(self, table: Sighting, ready: str | None, spent: set[Card]) -> None:
        """Records the missed turns that lead to this table, up to the player who is `ready` if there is one."""
        match, position = self._match, self._match.position
        self._fouls.mend()
        for player, play in missed_turns(position, table, ready):
            self._events.add_turn(match.next_turn, player, play, Source.GAP)
        self.start_afresh()
        self.spent = spent
        if ready and (gap := match.turns[-1]).play.stands:  # their Bot may have set off before their cards were seen
            unmoved = before_setting_off(table, position, ready, shoots=False)
            if gap.player != ready and can_go_on(match.position, unmoved):
                self._other_plays = [as_it_stands(gap.play, gap.before, unmoved, ())]

    def _close(self, play: Play, source: Source, notices: Sequence[Message] = ()) -> None:
        turn = self.current
        self._record(turn, play, source, notices)
        position = self._match.position
        self.current, self.last, self.accepted_at = Turn(turn.number + 1, position), turn, self._events.t
        self._other_plays, self.too_eager = [], set()
        self._unchecked = set(position.bots.values()).union(*position.tokens.values())

    def _record(self, turn: Turn, play: Play, source: Source, more_notices: Sequence[Message] = ()) -> None:
        self._fouls.mend()
        if play == turn.accepted:
            return
        notices = [*turn.notices(play.ending), *more_notices]
        if early := self._match.early_cards(turn.number, turn.player, turn.drawn):
            notices.append(message("notice.early_card", bot=bot_name(turn.player), cards=card_names(early)))
        turn.accepted = play
        self._events.add_turn(turn.number, turn.player, play, source, notices)

    # Amending the last turn. Each method that returns a bool says whether it did.

    def reopen(self, seen: Sighting) -> bool:
        """Cards from the player who has just ended make it their turn again, if they can be part of it."""
        last, turn = self.last, self.current
        if last is None or last.accepted is None or turn.begun or last.player == turn.player:
            return False
        theirs = [card for card in seen.cards if card.colour == last.player and card not in self.spent]
        if not theirs or last.objection(theirs):
            return False
        if last.accepted.finished or last.accepted.stands:  # nothing can change such a turn
            self.spent |= set(theirs)
            return False
        set_off = self.has_set_off(seen)
        if set_off and (last.new(theirs) or turn.player in self._match.computers):  # a turn lies in between
            return False
        last.next_has_begun = set_off
        self.current, self.last = last, None
        return True

    def amend_between_turns(self, seen: Sighting, first_cards: list[Card]) -> bool:
        """Until the pieces are seen right at the next first card, another legal ending replaces the last turn's."""
        position, last, turn = self._match.position, self.last, self.current
        if last is None or last.accepted is None or last.is_final or (last.lacks() and not last.accepted.finished):
            return False
        moving = on_the_move(position, turn.player, first_cards, seen)
        if stands(position, seen, moving=moving if first_cards or turn.begun else ()):
            return False
        only_the_next_has_moved = stands(position, seen, moving=moving)
        if only_the_next_has_moved and last.accepted.shot == turn.player:
            return False  # a Bot that was shot, and sets off to where it stood, has not undone the shot
        early = () if only_the_next_has_moved else tuple(colour for colour in moving if colour != last.player)
        if endings := other_endings(last, seen, early):
            self._other_plays.append(last.accepted)
            self._amend(last, last.play(endings[0]))
        return bool(endings)

    def amend_late(self, seen: Sighting, own: list[Card]) -> None:
        """A move that shows only after the next player's first card still belongs to the last turn."""
        turn, last = self.current, self.last
        if not (self._unchecked and last and last.accepted and not last.is_final):
            return
        moving = on_the_move(turn.position, turn.player, turn.cards + own, seen)
        changed = {stray.belongs for stray in strays(self._match.position, seen, moving=moving)}
        if changed & self._unchecked and last.player not in moving and (endings := other_endings(last, seen, moving)):
            self._other_plays.append(last.accepted)
            self._amend(last, last.play(endings[0]))
        elif self._events.t >= (moment := max(turn.began_at, self.accepted_at) + LAG):
            self._unchecked &= changed | self._lookout.hidden.since(moment)

    def amend_for_early_start(self, seen: Sighting) -> bool:
        """The mover's Bot setting off may have been misread as part of the last turn. Then its other ending holds."""
        turn, last, past, now = self.current, self.last, self._match.last_turn, self.current.position
        if past is None or turn.number != self._match.next_turn or not (last or past.source is Source.GAP):
            return False
        for play in reversed(self._other_plays):
            position = play.leads_to(last.position if last else past.before)
            if position.player != turn.player or position.bots[turn.player] == now.bots[turn.player]:
                continue
            turn.rebase(position)
            if not fits(turn, seen):
                turn.rebase(now)
                continue
            if last:
                self._amend(last, play)
            else:
                self._events.add_turn(turn.number - 1, past.player, play, Source.GAP)
            return True
        return False

    def let_last_stand(self, seen: Sighting) -> None:
        """A piece was moved after the last turn, which now ends with it there."""
        turn, past = self.current, self._match.turns[-1]
        play = past.play
        if not play.finished and past.player != turn.player:
            at = seen.bots[past.player]
            play = replace(play, bot=at, order=play.order if at == play.bot else ())
        play = as_it_stands(play, past.before, seen, (turn.player,))
        self._events.add_turn(turn.number - 1, past.player, play, Source.LET_STAND)
        self.last = None
        turn.rebase(self._match.position)

    def _amend(self, last: Turn, play: Play) -> None:
        self._record(last, play, Source.CAMERA)
        if self._match.position.player == self.current.player:
            self.current.rebase(self._match.position)
        else:
            self.current = Turn(last.number + 1, self._match.position)
