"""The rules played one circle and one order at a time, sharing no search code with the engine."""

from functools import cache

TURNS = {"FWD": 0, "RIGHT": 2, "BACK": 4, "LEFT": 6}


def plain_endings(position, cards):
    """A set of (bot, collected, shot, finished)."""
    board, me = position.board, position.player
    end, tokens = board.end[me], position.tokens.get(me, frozenset())
    theirs = {at for colour, circles in position.tokens.items() if colour != me for at in circles}

    def way(word):
        return (board.facing[me] + TURNS[word]) % 8

    def others(shot):
        return {c: board.start[c] if c == shot else at for c, at in position.bots.items() if c != me}

    def blocked(circle, left, shot):
        if circle == end:
            return bool(left) or (position.needs_shoot(me) and not shot)
        homes = {home[colour] for home in (board.start, board.end) for colour in home if colour != me}
        return circle in homes | theirs | set(others(shot).values())

    @cache
    def step(state, directions=tuple(range(8))):
        at, left, shot = state
        if at == end:
            return {state}
        circles = [board.neighbour(at, direction) for direction in directions]
        return {(to, left - {to}, shot) for to in circles if to and not blocked(to, left, shot)}

    @cache
    def play(card, state):
        at, _, shot = state
        if card in TURNS:
            return step(state, (way(card),))
        if card == "ANY1":
            return step(state)
        if card == "ANY2":
            return {second for first in step(state) for second in step(first)}
        if card in ("IFLEFT", "IFRIGHT"):
            return play(card[2:], state) or play("RIGHT" if card == "IFLEFT" else "LEFT", state)
        if card in ("IFEVEN", "IFODD"):
            count = sum(circle in board.safe for circle in [at, *others(shot).values()])
            return play("ANY2" if count % 2 == (card == "IFODD") else "ANY1", state)
        if card == "FUNC":
            states = {state}
            for part in position.functions[me]:
                states = {after for before in states for after in play(part, before)}
            return states
        now = state
        while now[0] != end and (ahead := [s for s in step(now, (way(card[4:]),)) if s[0] not in board.safe]):
            now = ahead[0]
        return {now} - {state}

    def shots(state):
        at, left, _ = state
        for direction in map(way, TURNS) if "no_diagonal_shots" in position.house_rules else range(8):
            circle = board.neighbour(at, direction)
            while circle and circle not in board.safe:
                hit = [c for c, there in others(None).items() if there == circle and c not in position.finished]
                yield from ((at, left, target) for target in hit)
                if circle in left or blocked(circle, left, None):
                    break
                circle = board.neighbour(circle, direction)

    @cache
    def finish(hand, state):
        if state[0] == end or not hand:
            return {state}
        if position.level.autonomous:
            return {last for after in play(hand[0], state) or [state] for last in finish(hand[1:], after)}
        ends, all_stuck = set(), "SHOOT" not in hand
        for n, card in enumerate(hand):
            afters = set(shots(state)) if card == "SHOOT" else play(card, state)
            all_stuck &= not afters
            if not afters and card != "SHOOT" and "easy_discard" in position.house_rules:
                afters = {state}
            ends |= {last for after in afters for last in finish(hand[:n] + hand[n + 1 :], after)}
        return ends | ({state} if all_stuck else set())

    states = finish(tuple(cards), (position.bots[me], tokens, None))
    return {(at, tuple(sorted(tokens - left)), shot, at == end) for at, left, shot in states}
