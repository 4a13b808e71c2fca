"""Babakobuta as numbers."""
