from collections import Counter
from itertools import chain
from random import Random

import pytest

from engine.amai.players.selfplay import play, set_up, simulate
from engine.amai.players.strategies import STRATEGIES
from engine.amai.rules import cards
from engine.amai.rules.contentfile import shipped
from engine.amai.rules.deal import whole_deck
from engine.amai.rules.position import HOUSE_RULES


@pytest.mark.slow
def test_1000_matches_keep_every_card_are_legal_and_each_has_a_winner():
    for seed in range(1000):
        rng, players = Random(seed), cards.PLAYERS[: 2 + seed % 4]
        position = set_up(shipped(), players, players[0], frozenset(rng.sample(HOUSE_RULES, rng.randint(0, 4))), rng)
        seats = {player: STRATEGIES[rng.choices(list(STRATEGIES), [2, 2, 1])[0]] for player in players}
        deck, flows = sorted(whole_deck(shipped(), len(players)).elements()), []
        for player, turn in play(position, seats, rng, flows.append):
            assert position.objection(player, turn) is None, seed
            position, deal = position.after(player, turn), flows[-1].deal
            heaps = (*deal.hands.values(), *deal.columns, *deal.piles.values(), *deal.discards.values())
            assert sorted(chain(*heaps, *(work.cards.elements() for work in position.works.values()))) == deck, seed
        assert position.winner == player, seed


def test_strong_beats_random_and_a_seed_repeats():
    results = list(simulate(shipped(), ["strong", "random"], 40, seed=1))
    assert Counter(result.winner for result in results)[0] >= 30
    assert list(simulate(shipped(), ["strong", "random"], 3, seed=1)) == results[:3]
