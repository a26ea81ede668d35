"""People say what mentions mean, and what they agree on teaches the rankers."""
