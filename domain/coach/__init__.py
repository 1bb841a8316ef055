"""The exact coach: best moves, odds, game reviews and bots."""
