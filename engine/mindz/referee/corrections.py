"""What a grown-up can put right without the camera. Each correction is one event."""

import msgspec

from engine.commands import EndEarly, EnterTurn, Leave, TakeBack
from engine.errors import RulesError, known
from engine.events import Event, Json, MatchEnded, PlayerLeft, TurnPlayed, TurnTakenBack
from engine.i18n.messages import Voice, message
from engine.mindz.match.entered_turn import endings_of, legal_play, mover, read_entered_turn
from engine.mindz.match.history import Match
from engine.mindz.rules.names import bot_name
from engine.mindz.rules.position import Position
from engine.mindz.text.sentences import ending_in_words


def correction(match: Match, command: TakeBack | EnterTurn | Leave | EndEarly, t: float, *, turn_begun: bool) -> Event:
    """Raises RulesError for one that cannot be made."""
    position, upcoming = match.position, len(match.turns) + 1
    match command:
        case TakeBack(turn=None):
            return TurnTakenBack(t, upcoming if turn_begun or match.ended_early else _last_by_a_person(match))
        case TakeBack(turn=int(turn)) if 1 <= turn <= upcoming - position.over:
            return TurnTakenBack(t, turn)
        case TakeBack():
            raise RulesError(f"there is no turn {command.turn} to take back")
        case Leave():
            return PlayerLeft(t, known(command.player, position.racing, "player"))
        case EnterTurn():
            entered = read_entered_turn(command.play)
            player = mover(position, entered.player).player
            play = legal_play(position, entered, match.computer(player))
            return TurnPlayed(t, upcoming, player, msgspec.to_builtins(play), source="typed")
    return MatchEnded(t, position.finished, early=True)


def entry_options(position: Position, question: Json, voice: Voice) -> Json:
    """Each legal ending of some cards, as the play that enters it."""
    entered = read_entered_turn(question)
    bot, options = bot_name(mover(position, entered.player).player), []
    for ending in endings_of(position, entered):
        says, facts = message("option", bot=bot, deeds=ending_in_words(ending, "to_do")), msgspec.to_builtins(ending)
        if position.level.autonomous and not ending.finished:
            says, facts = message("option.fails"), {}
        options.append({"says": voice.say(says), "circle": ending.bot, "play": question | facts})
    return {"options": options}


def _last_by_a_person(match: Match) -> int:
    """A computer would only play its turn again, so the turn before it goes too."""
    return max((number for number, turn in enumerate(match.turns, 1) if not turn.play.computer), default=1)
