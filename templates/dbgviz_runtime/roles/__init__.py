"""Reads what a view's roles say about an object, for tensors, graphs and arenas alike."""
