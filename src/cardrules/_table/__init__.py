"""A match being played."""

from cardrules._table.standings import Standing
from cardrules._table.table import Table

__all__ = ["Standing", "Table"]
