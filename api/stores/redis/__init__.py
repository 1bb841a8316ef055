"""The store that any number of servers can share: Redis or Valkey, single or as a cluster."""
