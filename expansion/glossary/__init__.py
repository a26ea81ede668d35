"""The glossary in the database: storing, seeding, reviewing, learning, history and exchange."""
