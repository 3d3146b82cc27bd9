"""Whole messages as plain values, read from memory or from bytes, and written in protobuf's formats."""
