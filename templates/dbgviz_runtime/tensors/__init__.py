"""Anything that a view gives the `tensor` role (docs/guide/tensors.md)."""
