"""The programs and data that the tests look at, each with its visualizers."""
