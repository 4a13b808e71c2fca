"""A game's JSON: reading it back, and its schema."""
