"""A game: its state, its moves, and who may make which."""
