import os
import re
from pathlib import Path

import pytest

from bot.hosting.cautions import cautions
from bot.settings import BadSettings, Settings, load, misspellings
from bot.store import addresses
from bot.store.errors import Unusable
from tests.hosting import databases as db

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()
PLAIN = "DISCORD_TOKEN=a.b-c\nSHARD_COUNT=2\n"


def loaded(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load()


def test_the_example_explains_every_setting():
    explained = re.findall(r"(?m)^# .+\n#?([A-Z_]+)=", EXAMPLE)
    assert sorted(explained) == sorted(name.upper() for name in Settings.model_fields)


def test_the_example_works_unchanged_and_with_every_line_switched_on():
    assert loaded(EXAMPLE) == Settings()
    assert loaded(re.sub(r"(?m)^#(?=[A-Z_]+=)", "", EXAMPLE)).shard_ids == (0, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(encoding, ending):
    assert loaded(f"# é\n{PLAIN}".replace("\n", ending), encoding) == loaded(PLAIN)


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="a.b-c"',
        "export DISCORD_TOKEN='a.b-c'",
        "set DISCORD_TOKEN=a.b-c",
        '$env:DISCORD_TOKEN = "a.b-c"',
        "  discord_token\t=\u00a0a.b-c\u200b  # mine",
        "DISCORD_TOKEN=Bot a.b-c",
        "DISCORD_TOKEN=“Bot a.b-c”",
        "DISCORD_TOKEN=a.b-c\nDISCORD_TOKEN= # paste it here",
        'My settings!\nOTHER="unclosed\nDISCORD_TOKEN="a.b-c"',
    ],
)
def test_a_token_is_read_however_it_was_typed(line):
    assert loaded(f"{line}\nSHARD_COUNT=2") == loaded(PLAIN)


def test_a_windows_path_and_a_dollar_sign_are_kept():
    url = r"sqlite:///C:\new\bot${x}.db"
    assert loaded(f'DATABASE_URL="{url}"').database_url == url


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "5")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = loaded(PLAIN)
    assert (settings.shard_count, settings.discord_token.get_secret_value()) == (5, "a.b-c")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DATABASE_URL: postgres://u:secret@h/n", "line 1, can't be read; write DATABASE_URL="),
        ('DISCORD_TOKEN="secret', "line 1"),
        ("DISCORD_TOKEN=secret secret", "DISCORD_TOKEN has a space"),
        ("SHARD_COUNT=secret", "SHARD_COUNT should be a valid integer"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_IDS=0-2\nSHARD_COUNT=2", "between 0 and 1"),
        ("MONITOR_PORT=70000", "MONITOR_PORT"),
        ("DISCORD_API_URL=secret", "http://"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(line, cause):
    with pytest.raises(BadSettings) as refusal:
        loaded(line)
    assert cause in str(refusal.value) and "secret" not in str(refusal.value)


def test_misspelt_names_are_noticed():
    Path(".env.txt").write_text("BOT_TOKEN=1\nDB_URL=1\nSHARD_ID=1\nTZ=1\nMTIzNDU2.abc=1")
    assert misspellings(Path(".env")) == [".env.txt is not read; rename it to .env."]
    meant = [warning.split()[-1] for warning in misspellings(Path(".env.txt"))]
    assert meant == ["DISCORD_TOKEN?", "DATABASE_URL?", "SHARD_IDS?"]


@pytest.mark.parametrize(
    ("written", "password"),
    [(odd, odd) for odd in ("p@ss", "a/b#c?d", "a:b@c/d@e", "100%", "a b+é", "[x]", "12/ab")]
    + [("p%40ss%2F", "p@ss/")],
)
def test_odd_passwords(written, password):
    address = addresses.parse(f"postgres://ann:{written}@db.example:6543/games?sslmode=require")
    assert address.parameters["password"] == password
    assert str(address) == "postgresql://ann:***@db.example:6543/games"


@pytest.mark.parametrize(
    "url",
    ["games.db", "sqlite://games.db", "mysql://u:secret@h/n", "postgres://u:secret@h:99999/n"],
)
def test_an_unusable_address_is_refused(url):
    with pytest.raises(Unusable, match="sqlite:///") as refusal:
        addresses.parse(url)
    assert "secret" not in str(refusal.value)


async def test_an_address_works_as_a_host_hands_it_out(postgres_url):
    options = "sslmode=prefer&pgbouncer=true&schema=public&supa=base"
    url = f"{postgres_url.replace('postgresql:', 'postgres:')}?{options}"
    assert await db.execute(url, "SHOW application_name") == [("patchwork",)]


@pytest.mark.parametrize(
    "name", ["DYNO", "RENDER", "RAILWAY_PROJECT_ID", "FLY_APP_NAME", "K_SERVICE", "container"]
)
def test_sqlite_draws_a_warning_on_a_disk_that_is_wiped(name, monkeypatch):
    monkeypatch.setattr(os.path, "ismount", lambda folder: str(folder) in ("/", "/tmp", "/data"))
    for file in ("/app/games.db", "/tmp/games.db"):
        assert "WILL BE LOST" in cautions(Settings(), Path(file), {name: "1"})[0]
        assert cautions(Settings(), Path(file), {}) == []
    assert cautions(Settings(), Path("/data/bot/games.db"), {name: "1"}) == []
    assert cautions(Settings(), None, {name: "1"}) == []


def test_sqlite_draws_a_warning_when_shards_are_split():
    split = Settings(shard_count=2, shard_ids="0")
    assert "only one can use SQLite" in cautions(split, Path("/games.db"), {})[0]
