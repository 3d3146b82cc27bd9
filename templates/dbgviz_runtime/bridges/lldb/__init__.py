"""The bridge to LLDB."""
