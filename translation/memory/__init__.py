"""Translation memory: finding earlier translations, and exchanging them as TMX."""
