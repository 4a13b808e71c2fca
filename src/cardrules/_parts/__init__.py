"""The types of what a game hands over. `whole_game` gathers them."""
