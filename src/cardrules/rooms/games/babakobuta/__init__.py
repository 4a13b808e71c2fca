"""Babakobuta on the table element."""
