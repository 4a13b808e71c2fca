"""Babakobuta's scenarios and tours, for the conformance suite."""
