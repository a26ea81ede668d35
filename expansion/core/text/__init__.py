"""Finding a text's words, mentions and definitions."""
