"""The table of the invitations that have been answered with a welcome."""

from sqlalchemy import BigInteger, Table

from bot.db.schema import key, metadata

welcomes = Table("welcomes", metadata, key("guild_id", BigInteger), key("joined_at", BigInteger))
