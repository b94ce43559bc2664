"""What the host runs: the bot itself, its checks, backups and monitoring."""
