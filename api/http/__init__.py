"""How requests are read and responses written."""
