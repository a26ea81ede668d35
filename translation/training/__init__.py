"""Trains the compact engine, or adapts it to a team's own translations. Needs torch."""
