"""The board's settings, and the check of its address."""

import pytest

from bot.hosting import board_address
from bot.hosting.settings import BadSettings, load
from tests.support.network import Network
from tests.support.ports import free_port


@pytest.fixture
def loaded(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PORT", raising=False)

    def with_environment(**values):
        for name, value in values.items():
            monkeypatch.setenv(name, str(value))
        return load()

    return with_environment


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Play.Example.com/", "https://play.example.com"),
        ('"play.example.com"', "https://play.example.com"),
        ("https://play.example.com:443", "https://play.example.com"),
        ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443"),
        ("http://localhost:8080", "http://localhost:8080"),
        ("http://[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_an_address_is_spelt_as_a_browser_spells_it(loaded, typed, origin):
    assert loaded(BOARD_URL=typed, PORT=80).board_url == origin


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://play.example.com", "must start with https://"),
        ("http://192.168.1.5:8080", "must start with https://"),
        ("http://localhost.example.com", "must start with https://"),
        ("wss://play.example.com", "must start with https://"),
        ("https://example.com/patchwork", "no path"),
        ("https://me:secret@example.com", "public address"),
        ("https://a;b", "public address"),
        ("https://", "public address"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(loaded, typed, cause):
    with pytest.raises(BadSettings, match=cause) as refusal:
        loaded(BOARD_URL=typed, PORT=80)
    assert "secret" not in str(refusal.value)


def test_the_hosts_port_counts_only_with_a_board_and_without_a_port_of_its_own(loaded):
    assert board_address.site(loaded(PORT="tcp://10.0.0.1:80", BOARD_PORT="")) is None
    with pytest.raises(BadSettings, match="needs BOARD_PORT or PORT"):
        loaded(BOARD_URL="https://play.example.com", PORT="")
    assert loaded(PORT=5000).board_port == 5000
    assert loaded(BOARD_PORT=6000).board_port == 6000
    with pytest.raises(BadSettings, match="MONITOR_PORT must differ"):
        loaded(MONITOR_PORT=6000)


async def test_the_check_follows_the_address_whether_or_not_the_bot_runs(loaded):
    port = free_port()
    async with Network(port) as network:
        settings = loaded(BOARD_URL=network.url, BOARD_PORT=port)
        assert await board_address.trouble(settings, 7) is None
        async with board_address._answering(settings, 8):
            assert await board_address.trouble(settings, 8) is None
            assert "another bot" in await board_address.trouble(settings, 7)
        network.to_port = free_port()
        assert "can't be reached" in await board_address.trouble(settings, 7)
