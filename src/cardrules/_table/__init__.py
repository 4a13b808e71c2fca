"""`Table`: a match being played, with its history and its snapshots.

A table is a secret key and the last node of a chain of changes, which `history` defines. A move
adds nodes and gives a new table. `answers` judges what a seat sends, `rolling` then plays whatever
follows by itself, and `logs` and `seating` read the chain. `snapshots` writes it as text, and
`restoring` replays that text.
"""

from cardrules._table.table import Table

__all__ = ["Table"]
