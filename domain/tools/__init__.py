"""What works outside any game: rolls, digits and the four-of-a-kind simulation."""
