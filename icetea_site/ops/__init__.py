"""Running a site: set-up, supervision, health, metrics and backups. No app imports it."""
