"""The database: connections, migrations and whole copies. It knows nothing of Patchwork."""
