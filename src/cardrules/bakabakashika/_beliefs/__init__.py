"""What one seat of Bakabakashika can work out from its log."""
