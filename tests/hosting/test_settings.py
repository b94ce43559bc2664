import re
from pathlib import Path

import pytest

from bot.hosting.settings import BadSettings, Settings, load, misspellings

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
        "  discord_token\t=\u00a0a.b-c  # mine",
        "DISCORD_TOKEN=Bot a.b-c",
        "DISCORD_TOKEN=“Bot a.b-c”",
        "DISCORD_TOKEN=a.b-c\nDISCORD_TOKEN= # paste it here",
        'OTHER="a # b" # c\n\t\n  # "unclosed\nDISCORD_TOKEN="a.b-c"',
    ],
)
def test_a_token_is_read_however_it_was_typed(line):
    assert loaded(f"{line}\nSHARD_COUNT=2") == loaded(PLAIN)


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_windows_path_and_a_dollar_sign_are_kept(quote):
    url = "sqlite:///C:\\new\\\\bot${x}#1.db\\"
    assert loaded(f"DATABASE_URL={quote}{url}{quote}").database_url == url


@pytest.mark.parametrize("name", ["🧵", "ゲーム", "é", "ÀÉÎÕÜ" * 9])
def test_a_name_in_utf_8_is_never_garbled(name):
    assert loaded(f"DATABASE_URL=sqlite:///{name}").database_url == f"sqlite:///{name}"


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "5")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = loaded(PLAIN)
    assert (settings.shard_count, settings.discord_token.get_secret_value()) == (5, "a.b-c")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DATABASE_URL: postgres://u:secret@h/n", "line 1, is not NAME=value"),
        ("# a\r\n\r\npostgres://u:secret@h/n?sslmode=require", "line 3, is not"),
        ("A=1\rsecret", "line 2, is not"),
        ("My secret settings!", "line 1, is not"),
        ("=secret", "line 1, is not"),
        ("set DISCORD_TOKEN=secret", "line 1, is not"),
        ('OTHER="secret\nDATABASE_URL="sqlite:///club.db"', "line 1, is not"),
        ('DATABASE_URL="sqlite:///club.db" secret', "line 1, is not"),
        ('DATABASE_URL=sqlite:///secret.db"', "DATABASE_URL has a quote at one end only"),
        ("DATABASE_URL=sqlite:///secret.db\u200b", "line 1, has an invisible character"),
        ("DATABSE_URL=sqlite:///secret.db", "DATABSE_URL in .env is no setting"),
        ("BACKUPS_FOLDER=secret", "write BACKUP_FOLDER"),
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


@pytest.mark.parametrize("padding", ["", "\n"])
@pytest.mark.parametrize("start", [EXAMPLE, PLAIN, "# no line end"], ids=["long", "short", "open"])
@pytest.mark.parametrize(
    ("first", "added"),
    [("utf-8", "utf-16-le"), ("utf-8-sig", "utf-16-le"), ("utf-8", "utf-16"), ("utf-16", "utf-8")],
)
def test_a_line_added_in_another_encoding_is_refused(start, first, added, padding):
    if first == "utf-16":
        start += "\n"
    line = f"DATABASE_URL=sqlite:///secret.db\r\n{padding}"
    Path(".env").write_bytes((padding + start).encode(first) + line.encode(added))
    with pytest.raises(BadSettings, match="PowerShell's >>") as refusal:
        load()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("name", [name.upper() for name in Settings.model_fields])
@pytest.mark.parametrize("value", ["1 # secret", "1\t#secret", '"1" # "secret"', "# secret"])
def test_a_comment_in_a_value_from_the_environment_is_refused(name, value, monkeypatch):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadSettings, match=f"^{name} has a comment") as refusal:
        load()
    assert "secret" not in str(refusal.value)


def test_quotes_that_docker_leaves_in_are_read_as_meant(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", '"sqlite:///club #1.db"')
    monkeypatch.setenv("MONITOR_HOST", "''")
    monkeypatch.setenv("BACKUP_FOLDER", '""')
    assert load() == Settings(database_url="sqlite:///club #1.db")
    monkeypatch.setenv("DATABASE_URL", "postgres://ann:a#b@db/games")
    assert load().database_url == "postgres://ann:a#b@db/games"
