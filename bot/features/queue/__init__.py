"""The queue, in which people from all servers wait for an opponent."""
