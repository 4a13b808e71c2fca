"""The games in other people's tools: `adapters.pettingzoo`, `.gymnasium` and `.openspiel`."""

from cardrules._interfaces.tensors import Part
from cardrules.adapters._encoding import Encoding

__all__ = ["Encoding", "Part"]
