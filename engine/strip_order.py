"""The order in which a strip's LEDs pass the places of a board."""

from collections.abc import Mapping, Sequence

from engine.errors import NeurotableError

SKIPPED = "-"  # an LED that lies under no place


def wired(places: Mapping[str, tuple[int, int]], order: str | Sequence[str]) -> list[str]:
    """From the bottom left. Unless it is straight, the strip turns back at the end of each row or column."""
    if not isinstance(order, str):
        names = [name.strip().lower() for name in order]
        if odd := next((name for name in names if name not in places and name != SKIPPED), None):
            raise NeurotableError(f"the strip's order names {odd[:20]!r}, which is not on the board")
        return names

    def along(name: str) -> tuple[int, int]:
        step, line = places[name] if order.startswith("rows") else places[name][::-1]
        return line, -step if line % 2 and not order.endswith("straight") else step

    return sorted(places, key=along)
