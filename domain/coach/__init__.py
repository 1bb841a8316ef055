"""The coach: best moves, odds, forecasts, game reviews and bots. See docs/coach.md."""
