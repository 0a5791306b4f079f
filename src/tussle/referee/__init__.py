"""The referee: commands, the log that remembers them, and what each viewer may see."""
