"""The vocabulary that every game shares. It knows no game."""
