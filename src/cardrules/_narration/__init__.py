"""Events, moves and questions as sentences, in English or Japanese.

Each game has one `Words`, in `games/`, with a `case` for each event and each move. The terminal's
story, the `story` in news and the table element's log are all told from it. `Narrator` is the
public way in. The English stands in the code, and its Japanese in the catalogue under `locale/`.
"""
