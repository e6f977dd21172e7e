"""amai!, a card race to build an AI system."""
