"""What an abbreviation means."""
