"""Each file measures one thing, and starts with its command."""
