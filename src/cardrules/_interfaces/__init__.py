"""What each game must provide besides its rules. `whole_game` gathers it all."""
