"""The host's settings, from the environment and `.env`. `.env.example` explains each."""

import os
import re
from difflib import get_close_matches
from ipaddress import ip_address
from pathlib import Path
from typing import Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from yarl import URL

from bot.hosting import env_file

NO_TOKEN = "DISCORD_TOKEN is not set; put your bot's token in .env, as the README shows."

_QUOTES = "\"'“”‘’"  # noqa: RUF001
_QUOTED = re.compile(f"[{_QUOTES}](.*)[{_QUOTES}]")
_COMMENT = re.compile(r"(?<!\S)#")
_QUOTED_THEN_COMMENT = re.compile(f".+[{_QUOTES}]\\s*#")
_OFF = ("off", "no", "none", "false", "0")
# If one of these is misspelt, the bot starts well and keeps the games in the wrong place.
_VITAL = ("DATABASE_URL", "BACKUP_FOLDER")


class BadSettings(Exception):
    """A setting is wrong. The message names it and the way forward, and never holds a secret."""


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    discord_token: SecretStr | None = None
    database_url: str = Field("sqlite:///patchwork.db", repr=False)
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    shard_count: int | None = Field(None, ge=1)
    shard_ids: tuple[int, ...] | None = None
    engine_workers: int = Field(1, ge=1, le=64)
    public_queue: bool = True
    disk_is_persistent: bool = False
    backup_folder: Literal["off"] | Path | None = None
    backup_hours: float = Field(24, gt=0, le=24 * 366)
    backup_keep: int = Field(7, ge=1)
    board_url: str | None = None
    board_port: int | None = Field(None, ge=1, le=65535)
    board_host: str | None = None
    board_proxies: int = Field(1, ge=0, le=8)
    monitor_port: int | None = Field(None, ge=1, le=65535)
    monitor_host: str = "127.0.0.1"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token", mode="after")
    @classmethod
    def _bare_token(cls, value: SecretStr | None) -> SecretStr | None:
        token = re.sub(r"(?i)^bot\s+", "", value.get_secret_value()) if value else ""
        token = token.strip(_QUOTES)
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("has a space or an odd character in it; copy the token again")
        return SecretStr(token) if token else None

    @field_validator("backup_folder", mode="before")
    @classmethod
    def _whole_path(cls, value: str | Path) -> str | Path:
        if str(value).lower() in _OFF:
            return "off"
        return Path(os.path.abspath(os.path.expanduser(value)))

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper(cls, value: str) -> str:
        level = value.strip().upper()
        return "WARNING" if level == "WARN" else level

    @field_validator("discord_api_url")
    @classmethod
    def _http(cls, value: str | None) -> str | None:
        if value and not re.match(r"https?://[^/\s]", value):
            raise ValueError("must be an address that starts with http:// or https://")
        return value and value.rstrip("/")

    @field_validator("discord_gateway_url")
    @classmethod
    def _websocket(cls, value: str | None) -> str | None:
        if value and not re.match(r"wss?://[^/\s]", value):
            raise ValueError("must be an address that starts with ws:// or wss://")
        return value

    @field_validator("board_url")
    @classmethod
    def _origin(cls, value: str | None) -> str | None:
        """As a browser spells it, since that is compared with each request's."""
        if value is None:
            return None
        try:
            url = URL(value if "://" in value else f"https://{value}")
        except ValueError:
            url = URL()
        if not re.fullmatch(r"[a-z0-9._:-]+", url.raw_host or "") or url.user or url.password:
            raise ValueError("must be the board's public address, as in https://play.example.com")
        if url.scheme != "https" and not (url.scheme == "http" and is_loopback(url.host or "")):
            raise ValueError("must start with https://, or anyone on the way could take a seat")
        if url.path != "/" or url.query or url.fragment:
            raise ValueError("must have no path; give the board a host name of its own")
        return str(url.origin())

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _numbers(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        ids: set[int] = set()
        for word in re.findall(r"[^\s,;\[\]\"']+", value):
            span = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", word)
            if span is None or int(span[2] or span[1]) < int(span[1]):
                raise ValueError("must list shard numbers, as in 0,1 or 0-3")
            ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return tuple(sorted(ids)) or None

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes")
        if self.shard_ids and self.shard_count and max(self.shard_ids) >= self.shard_count:
            raise ValueError(f"SHARD_IDS must lie between 0 and {self.shard_count - 1}")
        return self

    @model_validator(mode="after")
    def _board_has_a_port(self) -> Self:
        if self.board_url and self.board_port is None:
            raise ValueError("BOARD_URL needs BOARD_PORT or PORT, the port on which to listen")
        if self.board_url and self.board_port == self.monitor_port:
            raise ValueError("MONITOR_PORT must differ from the board's, which is public")
        return self


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


_NAMES = [name.upper() for name in Settings.model_fields]


def load(path: Path = Path(".env")) -> Settings:
    """The settings; the environment wins over the file. Raises `BadSettings`."""
    from_file = _read(path)
    given = {name: _unquoted(name, value) for name, value in from_file.items() if name in _NAMES}
    given |= _from_environment()
    if given.get("BOARD_URL") and not given.get("BOARD_PORT"):
        # Many hosts set PORT for any program, so it means nothing without the board.
        given["BOARD_PORT"] = _unquoted("PORT", os.environ.get("PORT") or from_file.get("PORT", ""))
    for vital in _VITAL:
        if vital not in given and (close := get_close_matches(vital, from_file, 1, 0.9)):
            raise BadSettings(f"{close[0]} in {path} is no setting; write {vital}, or delete it.")
    try:
        return Settings.model_validate({name.lower(): v for name, v in given.items() if v})
    except ValidationError as error:
        faults = [
            " ".join([*(str(name).upper() for name in fault["loc"][:1]), _reworded(fault["msg"])])
            for fault in error.errors()
        ]
        raise BadSettings(f"{'; '.join(faults)}. See .env.example.") from None


def _read(path: Path) -> dict[str, str]:
    try:
        return env_file.read(path)
    except env_file.BadFile as error:
        raise BadSettings(str(error)) from None


def _from_environment() -> dict[str, str]:
    """Docker's --env-file, and many a host's form, hand over quotes and comments as typed."""
    found = {}
    for spelling, typed in os.environ.items():
        name = spelling.upper()
        if name not in _NAMES:
            continue
        value = typed.strip()
        comment = _QUOTED_THEN_COMMENT if value.startswith((*_QUOTES,)) else _COMMENT
        if comment.search(value):
            raise BadSettings(
                f"{name} has a comment (# …) in its value, which the environment takes for part "
                "of it; move the comment to a line of its own, or quote a value that holds a #."
            )
        if value := _unquoted(name, value):
            found[name] = value
    return found


def _unquoted(name: str, value: str) -> str:
    value = value.strip()
    if quoted := _QUOTED.fullmatch(value):
        return quoted[1].strip()
    # A token holds no quotes, so its own validator drops any.
    if value != value.strip(_QUOTES) and name != "DISCORD_TOKEN":
        raise BadSettings(f"{name} has a quote at one end only; write both, or neither.")
    return value


def misspellings(path: Path) -> list[str]:
    """Warnings of names that resemble a setting's. Others may be another program's, or secret."""
    misnamed = (path.with_name(name) for name in (".env.txt", "env", "env.txt"))
    if not path.is_file() and (other := next(filter(Path.is_file, misnamed), None)):
        return [f"{other} is not read; rename it to {path}."]
    return [
        f"{name} in {path} is no setting, and is ignored; did you mean {close[0]}?"
        for name in _read(path)
        if name not in (*_NAMES, "PORT") and (close := get_close_matches(name, _NAMES, 1, 0.55))
    ]


def _reworded(message: str) -> str:
    return message.removeprefix("Value error, ").replace("Input should", "should")
