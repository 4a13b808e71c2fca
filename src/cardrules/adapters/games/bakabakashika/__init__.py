"""Bakabakashika as numbers: its actions and views in `tensors`, and its beliefs in `memory`."""
