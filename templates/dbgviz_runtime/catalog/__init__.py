"""What the generator found out about types, as typed objects (docs/internals/catalog.md)."""
