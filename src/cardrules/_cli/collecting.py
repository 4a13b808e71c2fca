"""Where `serve` finds `collect_seldom`."""

from cardrules._cli.process import collect_seldom

__all__ = ["collect_seldom"]
