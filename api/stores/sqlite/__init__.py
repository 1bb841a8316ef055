"""The durable store that needs no server: one file, which one process writes."""
