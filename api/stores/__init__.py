"""Where games are kept. A store holds bytes and knows no rules."""
