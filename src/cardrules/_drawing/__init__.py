"""Where the cards lie, and how to draw them. This package knows no game.

Each game has a `Layout`, which turns a view into a `Scene`: rows of groups of cards. `text` and
`svg` draw a scene, and `cardrules.rooms` sends one to the table element. Every card lies at a
named place, such as `hands.0.2`, by which moves, animations and odds refer to it.
"""
