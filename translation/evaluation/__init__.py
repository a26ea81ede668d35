"""Comparing the methods on a parallel text, with this site's glossary and engines."""
