"""Events, moves and questions as sentences, in English or Japanese."""
