"""Background work. A task's row in the database is the truth; Redis only says whose turn it is."""
