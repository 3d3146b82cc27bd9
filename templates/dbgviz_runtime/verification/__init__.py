"""Whether a loaded file still describes the program being debugged (docs/guide/staleness.md)."""
