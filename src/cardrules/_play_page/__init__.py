"""The Python behind the docs' Play page, which runs in the browser.

The page's JavaScript sends each request as JSON to a `Page`. That keeps a `MatchAgainstBots`, which
hosts a room for one person, and a `RecordViewer` for each game that has been opened to step
through. Both reply with what the table element draws.
"""
