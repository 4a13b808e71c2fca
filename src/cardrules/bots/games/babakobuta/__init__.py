"""How bots play Babakobuta."""
