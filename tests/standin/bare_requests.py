"""Paths and bodies for the tests that speak plain HTTP, and the rules that they broke."""

HELLO = {"content": "hello"}
EVERYWHERE = {"contexts": [0, 1, 2], "integration_types": [0, 1]}


def messages_of(channel):
    return f"/channels/{channel.id}/messages"


def path_of(message):
    return f"{messages_of(message.channel)}/{message.id}"


def callback(interaction):
    return f"/interactions/{interaction.id}/{interaction.token}/callback"


def webhook(interaction):
    return f"/webhooks/1/{interaction.token}"


def broken(standin):
    """The rules broken so far. The test that asks answers for those, and the fixture for more."""
    found = list(standin.violations)
    standin.excuse(where=lambda violation: any(violation is each for each in found))
    return [violation.rule for violation in found]
