"""Builds programs, runs dbgviz and drives real debuggers."""
