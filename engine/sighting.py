"""What sight tells a referee when it has no position to give. Each game has its own clear sighting."""

from dataclasses import dataclass

from engine.messages import Message


@dataclass(frozen=True)
class Unsure:
    why: Message
