"""The games in other people's tools: `adapters.pettingzoo`, `.gymnasium` and `.openspiel`."""

from cardrules.adapters._encoding import Encoding
from cardrules.adapters.games._tensors import Part

__all__ = ["Encoding", "Part"]
