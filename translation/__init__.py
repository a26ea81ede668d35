"""How to say it in another language."""
