"""The tree of summaries and children that a user sees, whichever debugger shows it."""
