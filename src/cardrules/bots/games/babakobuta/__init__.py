"""How bots play Babakobuta.

The greedy bot's choice is in `tactics`, and goes by the rules of thumb in `card_value`. The search
bot's scores come from `look_ahead`, which plays each move in the likeliest ways that the hidden
cards may lie. `day_value` values what results with a neural network, and `end_of_day` carries an
opened day through the wolf's attack to the next morning. `last_day` works out the game's last day
exactly.
"""
