"""Graphs of operations, as the `graph` role of a view describes them (docs/guide/graphs.md)."""
