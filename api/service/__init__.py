"""What the server does for a request, apart from how HTTP carries it."""
