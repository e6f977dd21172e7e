"""The Coder Mindz mat, cards, tokens and Bots."""
