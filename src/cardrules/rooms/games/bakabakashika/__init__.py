"""Bakabakashika on the table element."""
