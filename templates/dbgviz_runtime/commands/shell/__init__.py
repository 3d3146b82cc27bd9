"""What the subcommands share: running a line, splitting its words, and finding the object that it names."""
