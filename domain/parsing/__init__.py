"""Values as people type them. Each reader returns the canonical value or raises `InputError`."""
