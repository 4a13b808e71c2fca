"""Bakabakashika as numbers."""
