"""The options of a PostgreSQL address, on a server and behind a pooler."""

import os
import shutil
import socket
import subprocess
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.db.addresses import parse
from bot.db.database import Database
from bot.db.errors import Unavailable, Unusable
from bot.db.examining import examine
from tests.support.databases import execute
from tests.support.pgbouncer import SESSIONS, pooler

ADDRESS = "postgres://ann:secret@db.example/games"
OF_HOSTS = "pgbouncer=true&connection_limit=1&pool_timeout=0&supa=base-pooler.x&schema=public"
OF_LIBPQ = "keepalives=1&connect_timeout=9&target_session_attrs=read-write&client_encoding=latin1"


@pytest.fixture(autouse=True)
def no_certificates_of_the_host(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PGSSLMODE", "PGSSLROOTCERT", "PGSSLKEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(params=["postgres_url", "pooled_url"])
def url(request):
    return request.getfixturevalue(request.param)


async def shown(url, *names):
    database = Database(url)
    async with database.reading() as connection:
        found = [(await connection.exec_driver_sql(f"SHOW {name}")).scalar() for name in names]
    await database.close()
    return found


async def test_the_options_of_hosts_and_of_libpq_do_no_harm(url):
    assert await shown(f"{url}?{OF_HOSTS}&{OF_LIBPQ}", "client_encoding") == ["UTF8"]


async def test_the_servers_settings_hold_and_reach_nobody_else(url):
    await execute(url, 'CREATE SCHEMA "Our club"')
    options = quote(
        r"""-c search_path="Our\ club",Public --lock-timeout=7s -cmy.note=it's\ 5%s\\ """
        "-c default_transaction_read_only=on -c TimeZone=Asia/Tokyo"
    )
    ours = f"{url}?options={options}"
    names = "lock_timeout", "my.note", "transaction_read_only", "timezone"
    assert await shown(ours, *names) == ["7s", "it's 5%s\\", "on", "Asia/Tokyo"]
    assert await execute(ours, "SELECT current_schemas(false)") == [(["Our club", "public"],)]
    for _ in range(SESSIONS):
        assert await shown(url, "lock_timeout", "transaction_read_only") == ["0", "off"]


async def test_a_pooler_that_would_drop_a_setting_is_not_trusted_with_it(postgres_url):
    with pooler(postgres_url, ignore_startup_parameters="options") as url:
        options = quote("endpoint=ep-1 -c lock_timeout=7s")
        assert await shown(f"{url}?options={options}", "lock_timeout") == ["7s"]


async def test_what_the_server_or_the_driver_refuses_is_named(url):
    for option, named in {
        "options=-c%20pwd%3Dsecret": '"pwd"',
        "options=-c%20lock_timeout%3Dsoon": '"lock_timeout"',
        "options=-c%20shared_buffers%3D1GB": '"shared_buffers"',
        "options=endpoint%3Dep-1": "option",
        "target_session_attrs=secret": "target_session_attrs",
        "channel_binding=secret": "channel_binding",
        "connect_timeout=secret": "connect_timeout",
        "keepalives_idle=secret": "keepalives_idle",
        "ssl_min_protocol_version=secret": "ssl_min_protocol_version",
        "channel_binding=require": "as safe as",
        "gssencmode=require": "as safe as",
        "require_auth=scram-sha-256": "as safe as",
    }.items():
        with pytest.raises(Unusable, match=named) as refusal:
            await shown(f"{url}?{option}")
        assert "secret" not in str(refusal.value)


async def test_a_missing_schema_is_named(url):
    for use in (examine, Database.open):
        database = Database(f"{url}?schema=missing")
        with pytest.raises(Unusable, match="CREATE SCHEMA"):
            await use(database)
        await database.close()


async def test_statements_are_named_only_on_a_direct_connection(postgres_url, pooled_url):
    query = "SELECT count(*) > 0 FROM pg_prepared_statements"
    for url in (postgres_url, pooled_url, f"{postgres_url}?pgbouncer=true"):
        database = Database(url)
        async with database.writing() as connection:
            named = [(await connection.exec_driver_sql(query)).scalar() for _ in range(8)]
        await database.close()
        assert named[-1] == (url == postgres_url)


async def test_a_server_that_rounds_floats_gives_them_whole(url):
    rounding = f"{url}?options=-c%20extra_float_digits%3D0"
    assert await execute(rounding, "SELECT 0.1::float8 + 0.2::float8") == [(0.1 + 0.2,)]


async def test_a_list_of_hosts_leads_to_the_one_that_answers(postgres_url):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = postgres_url.replace("@", f"@127.0.0.1:{deaf.getsockname()[1]},")
        assert await shown(url, "application_name") == ["patchwork"]


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ("sslmode=require", "require"),
        ("sslmode=disable&sslrootcert=missing.pem", "disable"),
        ("sslmode=verify-ca", "verify-full"),
        ("sslrootcert=system", "verify-full"),
        (f"sslmode=verify-ca&sslrootcert={quote(__file__)}", "verify-ca"),
        (f"sslrootcert={quote(__file__)}", "require"),
    ],
)
def test_tls_is_never_weaker_than_asked(options, mode):
    assert parse(f"{ADDRESS}?{options}").parameters["sslmode"] == mode


@pytest.fixture
def certificate():
    """Self-signed, for 127.0.0.1, with its key beside it."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    with TemporaryDirectory() as folder:
        command = (
            "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -out ca.crt "
            "-keyout ca.key -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        )
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        os.chmod(folder, 0o755)
        os.chmod(f"{folder}/ca.key", 0o644)
        yield Path(folder, "ca.crt")


async def test_a_certificate_is_verified_when_asked(postgres_url, certificate, monkeypatch):
    key = certificate.with_suffix(".key")
    files = {"client_tls_cert_file": certificate, "client_tls_key_file": key}
    with pooler(postgres_url, client_tls_sslmode="allow", **files) as url:
        await shown(f"{url}?sslmode=require")
        await shown(f"{url}?sslmode=verify-full&sslrootcert={certificate}")
        for options in ("sslmode=verify-full", "sslrootcert=system"):
            with pytest.raises(Unusable, match="sslrootcert=FILE"):
                await shown(f"{url}?{options}")
        for options in (f"sslcert={certificate}&sslkey={certificate}", f"sslrootcert={key}"):
            with pytest.raises(Unusable, match="PEM"):
                await shown(f"{url}?{options}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await shown(f"{url}?sslmode=verify-full")
        with pytest.raises(Unusable, match="host name"):
            await shown(f"{url}?sslmode=verify-full&host=localhost&hostaddr=127.0.0.1")


async def test_required_tls_never_falls_back(pooled_url):
    for options in ("sslmode=require", "sslmode=verify-full"):
        with pytest.raises(Unavailable, match="SSL"):
            await shown(f"{pooled_url}?{options}")


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("sslmode=no-verify", "sslmode=require"),
        ("sslmode=secret", "sslmode=verify-full"),
        ("sslmode=verify-full&sslmode=disable", "keep one"),
        ("ssl=true", "sslmode=verify-full"),
        ("requiressl=0", "sslmode=verify-full"),
        ("sslaccept=strict", "sslmode=verify-full"),
        ("rejectUnauthorized=true", "sslmode=verify-full"),
        ("sslidentity=secret.p12", "sslcert"),
        ("sslMode=require", "write sslmode instead"),
        ("sslrootcert=secret.pem&sslmode=require", "full path"),
        (f"sslcert={quote(__file__)}", "sslrootcert"),
        (f"sslcrl={quote(__file__)}&sslmode=verify-full", "PEM"),
        (f"sslcrl={quote(__file__)}&sslmode=require", "sslmode=verify-full"),
        ("sslcrldir=secret&sslmode=verify-full", "full path"),
        ("currentSchema=club", "schema=NAME"),
        ("targetServerType=master", "target_session_attrs"),
        ("ApplicationName=x", "application_name"),
        ("prepareThreshold=0", "remove it"),
        ("statement_cache_size=0", "remove it"),
        ("lock_timeout=7s", "options=-c"),
        ("options=-c+search_path%3Dclub", "options=-c%20"),
        ("port=secret", "HOST/NAME"),
        ("host=one:secret", "HOST/NAME"),
        ("host=one:1&host=two:2", "ONE:5432,TWO:5432"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_named_with_a_remedy(options, remedy):
    with pytest.raises(Unusable, match=options.partition("=")[0]) as refusal:
        parse(f"{ADDRESS}?{options}")
    assert remedy in str(refusal.value)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("postgres://ann:secret@db.example:5432/games", {"port": "5432"}),
        ("postgresql+asyncpg://ann:secret@db.example/games", {}),
        ("jdbc:postgresql://db.example/games?user=ann&password=secret", {}),
        (
            "jdbc:postgresql://db.example:5432/games?user=ann@db&password=a@secret",
            {"user": "ann@db", "password": "a@secret", "port": "5432"},
        ),
        ("postgres://ann@db:secret@db.example/games", {"user": "ann@db"}),
        ("postgres://ann:secret@one:1,two:2/games", {"host": "one,two", "port": "1,2"}),
        ("postgres://ann:secret@[::1]:1/games", {"host": "::1", "port": "1"}),
        (f"{ADDRESS}?host=/cloudsql/a:b:c", {"host": "/cloudsql/a:b:c"}),
        (
            f"postgres://postgres.ref:secret@db.example:6543/games?sslmode=require&{OF_HOSTS}",
            {"user": "postgres.ref", "port": "6543", "sslmode": "require"},
        ),
        (f"{ADDRESS}?workaround=supabase-pooler.vercel", {}),
        (f"{ADDRESS}?options=reference%3Dref", {"options": "reference=ref"}),
        (
            f"{ADDRESS}?sslmode=require&channel_binding=require&options=endpoint%3Dep-1",
            {"sslmode": "require", "channel_binding": "require", "options": "endpoint=ep-1"},
        ),
        (f"{ADDRESS}?options=endpoint=ep-1", {"options": "endpoint=ep-1"}),
        (
            "postgres://ann:endpoint=ep-1;secret@db.example/games",
            {"password": "endpoint=ep-1;secret"},
        ),
    ],
)
def test_addresses_as_hosts_and_people_write_them(written, read):
    address = parse(written)
    usual = {"user": "ann", "password": "secret", "host": "db.example", "dbname": "games"}
    assert address.parameters == usual | read
    assert "secret" not in f"{address} {address!r}"


@given(
    st.lists(st.sampled_from([*"@/#?:&=%,[] \\", "12", "%00", "%ff", "secret"]), max_size=6),
    st.sampled_from(["@db.example/games", "@db.example:1/games?sslmode=require", "@db.example"]),
)
@settings(max_examples=400)
def test_no_password_is_shown_however_it_is_written(parts, rest):
    try:
        shown = str(parse(f"postgres://ann:{''.join(parts)}{rest}"))
    except Unusable as refusal:
        shown = "".join(traceback.format_exception_only(refusal))
    assert "secret" not in shown
