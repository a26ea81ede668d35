"""The JSON API, and LibreTranslate's routes."""
