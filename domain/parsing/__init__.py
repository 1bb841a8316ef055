"""Turns values as people type them into the domain's values, for both HTTP and Python callers.

Each kind of input is one `Reader`, which holds the function that reads it and its JSON Schema.
"""
