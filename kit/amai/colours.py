"""The kit's palette. Each kind has a symbol too, and each player a shape, so colour is never the only clue."""

from engine.amai.rules.cards import EVENT

SUN, SKY, LILAC = "#ffd84d", "#8fd3ff", "#e3d7f7"
BLUE_BACK, PURPLE_BACK = "#1f6fd6", "#7034a8"

# All are deep enough to carry white letters.
KIND_COLOURS = {
    "Sound": "#0b7fa8",
    "Graphics": "#1f63d0",
    "Language": "#07837f",
    "Robotics": "#34509e",
    "Machine Learning": "#5546d6",
    "Data": "#8a3cc0",
    "Independent": "#d4590b",
    "Self-learning": "#cf2c84",
    "Legal": "#96601c",
    "Ethical": "#d32f3c",
    "Robust": "#2b8a30",
    EVENT: "#4b2580",
}
THEME_COLOURS = {"Health": "#d6336c", "Mobility": "#1f6fd6", "Work": "#c9620a", "Climate": "#2b8a30"}
PLAYER_COLOURS = {
    "red": "#e02d30",
    "green": "#3aa535",
    "turquoise": "#12a5c4",
    "purple": "#7d3fb5",
    "yellow": "#f7c21a",
}


def paled(colour: str, strength: float) -> str:
    """Mixed with white, of which none is left at a strength of 1."""
    return "#" + bytes(round(255 - (255 - value) * strength) for value in bytes.fromhex(colour[1:])).hex()
