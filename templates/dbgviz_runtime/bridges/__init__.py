"""Connects the runtime to each debugger (docs/internals/runtime.md)."""
