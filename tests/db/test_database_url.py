import pytest

from bot.db import addresses
from bot.db.errors import Unusable
from tests.support import databases as db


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
