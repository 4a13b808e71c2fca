"""How bots play Bakabakashika.

The greedy bot's choice is in `tactics`, and goes by the rules of thumb in `hand_value`. The search
bot's scores come from `look_ahead`, which works out the hand that each move may leave us.
`head_to_head` compares that hand with each rival's by a neural network, whose inputs include those
rules of thumb and the odds in `pattern_odds`.
"""
