"""A table laid out as rows of cards, and drawn as text or as SVG. It knows no game."""
