"""Says what is right without asking dbgviz, and compares that with what was shown."""
