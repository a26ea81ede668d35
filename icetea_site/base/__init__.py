"""What the apps build on: background tasks, storage, roles and access. It imports no app."""
