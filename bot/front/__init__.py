"""The Discord front: the only layer that imports discord.py."""
