"""What Python users call. `domain` exports it."""
