"""The cases in which libpq would silently check less than a PostgreSQL address asks."""

import os
import ssl
from collections.abc import Mapping
from contextlib import suppress

from bot.db.errors import Unusable

_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")


def tightened(parameters: Mapping[str, str]) -> dict[str, str]:
    """The parameters to change. Raises `Unusable` for one that would have no effect."""
    mode = parameters.get("sslmode", os.environ.get("PGSSLMODE"))
    if mode is not None and mode not in _MODES:
        raise Unusable(
            "DATABASE_URL or PGSSLMODE has an unknown sslmode; write sslmode=verify-full, or "
            "sslmode=require to encrypt without checking the server."
        )
    root = parameters.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if mode == "disable" and root != "system":
        return {}
    _check_files(parameters)
    verifies = mode in ("verify-ca", "verify-full")
    _check_revocations(parameters, verifies or bool(root))
    if root == "system" or (verifies and not root and not _has_default("root.crt")):
        # The OpenSSL in psycopg's wheels may not know where this system keeps its authorities.
        # Anyone can get a certificate from one of them, so its name must be checked too.
        authorities = ssl.get_default_verify_paths().cafile or "system"
        return {"sslmode": "verify-full", "sslrootcert": authorities}
    if mode is None and any(parameters.get(name) for name in _FILES):
        # By default libpq tries again without TLS when a certificate fails.
        return {"sslmode": "require"}
    return {}


def _check_files(parameters: Mapping[str, str]) -> None:
    """libpq goes on without a file that is missing."""
    for name in _FILES:
        file = parameters.get(name)
        if not file or (name, file) == ("sslrootcert", "system"):
            continue
        if not os.path.isfile(file) or not os.access(file, os.R_OK):
            raise Unusable(
                f"DATABASE_URL's {name} is no file that can be read; give its full path."
            )
    has_key = parameters.get("sslkey") or "PGSSLKEY" in os.environ or _has_default("postgresql.key")
    if parameters.get("sslcert") and not has_key:
        raise Unusable(
            "DATABASE_URL has sslcert without sslkey; add sslkey=FILE, or write sslrootcert "
            "instead if the file is the server's authority."
        )


def _check_revocations(parameters: Mapping[str, str], verifies: bool) -> None:
    """libpq goes on without a list of revoked certificates that it can't use."""
    file = parameters.get("sslcrl")
    folder = parameters.get("sslcrldir")
    if (file or folder) and not verifies:
        raise Unusable("DATABASE_URL's sslcrl or sslcrldir has no effect; add sslmode=verify-full.")
    if folder and not os.path.isdir(folder):
        raise Unusable("DATABASE_URL's sslcrldir is no folder; give its full path.")
    if file:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with suppress(ssl.SSLError):
            context.load_verify_locations(file)
        if not context.cert_store_stats()["crl"]:
            raise Unusable("DATABASE_URL's sslcrl holds no revocation list; give a PEM file.")


def _has_default(file: str) -> bool:
    folder = "%APPDATA%/postgresql" if os.name == "nt" else "~/.postgresql"
    return os.path.exists(os.path.expanduser(os.path.expandvars(f"{folder}/{file}")))
