"""Each game has its own phrase keys, beside the shared ones."""

from types import SimpleNamespace

import pytest

from engine.i18n.messages import message
from neurotable.games.plugin import table_voice
from record.library import Library


def test_two_games_may_use_the_same_key(data):
    games = {name: SimpleNamespace(phrases={"title": f"A game of {name}"}) for name in ("tag", "catch")}
    library = Library(data, games, pytest.fail, ())
    assert [library.voice(name).say(message("title")) for name in games] == ["A game of tag", "A game of catch"]


@pytest.mark.parametrize("key", ["event.started", "table.starting", "words"])
def test_a_game_cannot_take_a_shared_key(key):
    with pytest.raises(ValueError, match=f"already taken: {key}"):
        table_voice({key: "Off we go!"})
