"""Limits that `yahtzee-server` puts on what one connection can hold, and for how long."""
