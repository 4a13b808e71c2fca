"""A game's JSON: reading it back into values, and describing it as JSON Schema.

`reading` and `schemas` both follow the type hints of the game's classes, and `constraints` adds the
limits that types cannot state, so the two accept the same data. Writing JSON needs no game, and is
in `_core/json_writing.py`.
"""
