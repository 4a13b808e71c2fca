"""The games in other people's tools: `adapters.pettingzoo`, `.gymnasium` and `.openspiel`.

Each of those needs its own extra. All three take their numbers from one `Encoding`, which needs
none, and turns actions into numbers, views into tensors and ranks into payoffs.
"""

from cardrules.adapters._encoding import Encoding
from cardrules.adapters.games._tensors import Part

__all__ = ["Encoding", "Part"]
