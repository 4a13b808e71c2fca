"""The docs' Play page, less its JavaScript: a room against bots, hints, and a viewer of records."""
