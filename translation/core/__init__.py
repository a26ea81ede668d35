"""The translation methods and the choice among them, without Django."""
