"""What one seat of Bakabakashika can work out from its log.

`knowledge` follows the log, card by card, on a state that `stand_ins` keeps playable. `shuffles`
turns what was shuffled and seen into a Markov chain, which `forward_backward` solves for the odds.
`witnesses` keeps who else has seen each card, for the bots.
"""
