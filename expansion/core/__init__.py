"""Finding and expanding abbreviations, without Django."""
