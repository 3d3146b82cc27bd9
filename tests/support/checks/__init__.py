"""Whole checks that several test files run, each under its own debuggers, compilers or releases."""
