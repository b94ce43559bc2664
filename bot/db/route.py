"""The way to a PostgreSQL server: direct, or through a pooler.

A pooler may give each transaction another session. So nothing may be left in one: no named
statement, and no setting.
"""

import re
from typing import NamedTuple

import psycopg

from bot.db import postgres
from bot.db.addresses import APPLICATION, Address
from bot.db.errors import Unavailable, Unusable, first_line

# SQLSTATEs: an unknown setting, a wrong name or value, and a setting that can't be changed.
_WRONG_SETTING = ("42704", "42601", "42602", "22023", "55P02")
# The server's process outlives the connection by a moment, and a restore would see a bot.
_PROBE = f"{APPLICATION} (probe)"


class Route(NamedTuple):
    parameters: dict[str, str]
    prepares: bool
    preamble: tuple[str, ...] = ()  # statements with which every transaction must begin


async def find(address: Address, patience: float) -> Route:
    """Ask the server. Raises `Unusable` if it, or libpq, refuses an option."""
    pooled = _pooled(address)
    parameters = address.parameters | {"application_name": _PROBE}
    try:
        server = await postgres.connect(parameters, patience, patience, prepares=False)
        try:
            await server.execute("BEGIN")
            for statement in pooled.preamble:
                await server.execute(statement.encode())
            [(process,)] = await (await server.execute("SELECT pg_backend_pid()")).fetchall()
            await server.execute("ROLLBACK")
            # A pooler greets its clients with a process id of its own making.
            return _direct(address) if process == server.info.backend_pid else pooled
        finally:
            await server.close()
    except psycopg.Error as error:
        raise _explained(error, address) from None


def _direct(address: Address) -> Route:
    parameters = {"application_name": APPLICATION, **address.parameters}
    if address.settings:
        words = (re.sub(r"[\s\\]", r"\\\g<0>", f"-c{n}={v}") for n, v in address.settings.items())
        parameters["options"] = " ".join([parameters.get("options", ""), *words]).lstrip()
    return Route(parameters, address.may_prepare)


def _pooled(address: Address) -> Route:
    # Idle sessions keep this name after the bot has gone, and must not hold up a restore.
    name = f"{address.parameters.get('application_name', APPLICATION)} (pooled)"
    preamble = tuple(_set_local(*setting) for setting in address.settings.items())
    return Route(address.parameters | {"application_name": name}, False, preamble)


def _set_local(name: str, value: str) -> str:
    # Not set_config(), after which a transaction can no longer choose its isolation.
    name = re.sub("^default_(?=transaction_)", "", name).replace('"', '""')
    values = [value]
    if name == "search_path":
        schemas = re.findall(r'"((?:[^"]|"")*)"|([^,\s]+)', value)
        values = [quoted.replace('""', '"') or bare.lower() for quoted, bare in schemas] or [""]
    escaped = (re.sub(r"['\\]", r"\g<0>\g<0>", each) for each in values)
    return f'SET LOCAL "{name}" = ' + ", ".join(f"E'{each}'" for each in escaped)


def _explained(error: psycopg.Error, address: Address) -> Exception:
    """libpq gives no code for a failure to connect, so its words tell which ones will last."""
    said = str(error)
    cause = first_line(error)
    if error.sqlstate in _WRONG_SETTING or re.search("startup parameter|command-line arg", said):
        return Unusable(
            f"The server refuses an option in DATABASE_URL ({cause}); correct it or remove it."
        )
    wrong = r'invalid "?(\w+)"? (?:value|method)|for connection option "(\w+)"|bad value for (\w+)'
    if found := re.search(wrong, said.replace("invalid integer value", "")):
        name = found[found.lastindex or 0]
        return Unusable(f"DATABASE_URL has a wrong value for {name}; correct it or remove it.")
    if re.search("certificate verify failed|does not match host name|unregistered scheme", said):
        return Unusable(
            f"The certificate of {address} can't be verified ({cause}); use the host name that "
            "it bears, and add sslrootcert=FILE to DATABASE_URL, with your host's CA certificate."
        )
    if re.search("certificate file|private key file", said):
        return Unusable(
            f"DATABASE_URL's sslrootcert, sslcert or sslkey can't be loaded ({cause}); give PEM "
            "files, and sslpassword for a locked key."
        )
    if re.search("channel binding|GSSAPI encryption required|authentication method req", said):
        return Unusable(
            f"The connection can't be as safe as DATABASE_URL asks ({cause}); put "
            "sslmode=verify-full in the place of channel_binding, gssencmode or require_auth."
        )
    return Unavailable(cause)
