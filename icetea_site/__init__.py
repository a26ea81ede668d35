"""The site around the two apps: settings, set-up, processes and access."""
