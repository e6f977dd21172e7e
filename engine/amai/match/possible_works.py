"""What else may lie at home. The bench never shows which lane a lost card came from, nor what the camera missed."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from engine.amai.rules.cards import CONDITIONS, HAND
from engine.amai.rules.content import Effect
from engine.amai.rules.position import Position
from engine.amai.rules.work import Play, Step, Work
from engine.amai.sighting import CONDITIONS_PLACE
from engine.events import Source

PossibleWorks = Mapping[str, Sequence[Work]]  # each way in which a player's system may stand, the likeliest first

MOST_UNSEEN = HAND + 2  # cards laid in a turn that was missed


def possible_works_after(
    possible_works: PossibleWorks, before: Position, mover: str, play: Play, source: Source
) -> PossibleWorks:
    after, result = before.during(mover, play), {}
    for player, counted in after.works.items():
        lost = [loss for event in play.events for loss in event.lost if loss.player == player and not loss.hand]
        works = list(possible_works.get(player, ()))
        if works[:1] == [counted] and not (lost or source is Source.GAP or (player == mover and play != Play())):
            result[player] = works
            continue
        works = _distinct([before.works[player], *works])
        for loss in lost:
            free = [(work, step) for work in works for step in work.free if step[1] == loss.card]
            works = [work.without(step) for work, step in free if source is not Source.TYPED or step[0] == loss.lane]
        if source is Source.GAP:
            risked = _at_risk(after, mover, player)
            works += [work.without(step) for work in works for step in work.free if {None, step[1]} & risked]
        if player == mover:
            works = [counted, *filter(None, (_built(work, play.build) for work in _distinct(works)))]
            works = [counted, *(work.with_ahead(*play.ahead) for work in works[1:])]
            for step in play.withdrawn:
                works = _distinct([*works, *(work.after(step) for work in works if step in work.wanted)])
            works = _with_unseen(works) if source is Source.GAP else works
        result[player] = sorted(_distinct([counted, *(work for work in works if work.wanted)]), key=counted.distance)
    return result


def with_overlooked(
    possible_works: PossibleWorks, position: Position, places: Mapping[str, Collection[str]]
) -> PossibleWorks:
    """For each player, cards in these places may have been missed, or put down to the wrong turn."""
    result = dict(possible_works)
    for player in places.keys() & position.works.keys():
        counted = position.works[player]
        works = _distinct([counted, *possible_works.get(player, ())])
        for place in places[player]:  # emptied first, as that leaves few works to fill again
            works = _distinct(next(_any_count(work, place)) for work in works)
        for place in sorted(places[player]):
            works = [other for work in works for other in _any_count(work, place)]
        result[player] = sorted(_distinct([counted, *(work for work in works if work.wanted)]), key=counted.distance)
    return result


def _any_count(work: Work, place: str) -> Iterator[Work]:
    """With every choice of cards that the place allows, beginning with none."""
    if place == CONDITIONS_PLACE:
        for count in range(len(CONDITIONS) + 1):
            yield from (
                Work(work.plan, work.laid, frozenset(some), work.ahead) for some in combinations(CONDITIONS, count)
            )
        return
    others = {lane: count for lane, count in work.laid.items() if lane != place}
    yield Work(work.plan, others, work.conditions, work.ahead)
    for count in range(len(work.lane(place))) if place in work.plan else ():
        yield Work(work.plan, others | {place: count}, work.conditions).with_ahead(*work.ahead)


def _at_risk(position: Position, mover: str, player: str) -> set[str | None]:
    """The free cards that an Event of the mover's can take. None is any."""
    events = (event for event in position.content.events.values() if event.effect == Effect.LOSE_FREE)
    return {event.card for event in events if event.everyone or player == mover}


def _with_unseen(works: Iterable[Work]) -> list[Work]:
    known = newest = {_key(work): work for work in works}
    for _ in range(MOST_UNSEEN):
        further = (work.after(step) for work in newest.values() for step in work.wanted)
        newest = {key: work for work in further if (key := _key(work)) not in known}
        known = known | newest
    return list(known.values())


def _built(work: Work, steps: Iterable[Step]) -> Work | None:
    """With all the steps, in whichever order is legal."""
    waiting = list(steps)
    while step := next((step for step in work.wanted if step in waiting), None):
        waiting.remove(step)
        work = work.after(step)
    return None if waiting else work


def _key(work: Work) -> Hashable:
    return frozenset(work.laid.items()), work.conditions, work.ahead


def _distinct(works: Iterable[Work]) -> list[Work]:
    return list({_key(work): work for work in works}.values())
