"""The debugged program: its memory, its object files and its C++ ABI."""
