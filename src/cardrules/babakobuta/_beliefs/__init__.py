"""What one seat of Babakobuta can work out from its log.

`knowledge` plays along in every way that the house cards may lie, `unseen` leaves the order
of the seat's own cards open, and `wolf_row` keeps what is known of the wolves. `sightings`
keeps what each seat has been shown, for the bots.
"""
