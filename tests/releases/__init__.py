"""A small site as each release stored it: its SQLite database, and its backup.

`python -m tests.releases.make` adds the current version's. Never make an old one again.
"""
