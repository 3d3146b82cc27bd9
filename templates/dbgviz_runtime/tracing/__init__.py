"""Follows a running program from one operation to the next, as the `trace` role of a view describes it."""
