"""The translator's pages."""
