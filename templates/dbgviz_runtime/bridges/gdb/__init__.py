"""The bridge to GDB."""
