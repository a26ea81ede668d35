"""The site around the two apps: settings, set-up, processes and access."""

__version__ = "0.1.0"
