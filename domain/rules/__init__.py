"""What dice are worth, and where they may go on a card."""
