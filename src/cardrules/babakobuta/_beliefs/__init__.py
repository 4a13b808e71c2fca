"""What one seat of Babakobuta can work out from its log."""
