"""The rules, in the sections of the spec. Start with `transitions`."""
