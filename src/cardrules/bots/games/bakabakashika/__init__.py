"""How bots play Bakabakashika."""
