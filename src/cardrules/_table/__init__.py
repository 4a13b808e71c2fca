"""A match being played."""

from cardrules._table.table import Table

__all__ = ["Table"]
