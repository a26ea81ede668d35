"""Background work. A task's row in the database is the truth; Redis only wakes the workers."""
