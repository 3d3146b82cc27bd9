"""Downloads what the system does not have into the user's cache."""
