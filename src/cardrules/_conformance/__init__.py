"""The conformance suite, which tests any engine against the rules."""
