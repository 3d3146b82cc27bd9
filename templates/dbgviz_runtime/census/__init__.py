"""Finds every live message by its vtable, what each owns, and which threads hold it."""
