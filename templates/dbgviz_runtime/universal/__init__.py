"""Types that are learned from the program itself, for which nothing was generated (docs/internals/universal.md)."""
