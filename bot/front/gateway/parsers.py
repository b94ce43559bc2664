"""Reading the gateway's busiest events without building discord.py's objects for them.

A preview has up to a hundred controls and options, and Discord sends it back twice for each tap:
once with the click, and once when it is edited.
"""

from collections.abc import Callable
from functools import partial

import discord

from bot.front.gateway.overload import Overload
from bot.front.pages.page import part_read_back
from bot.front.transport.failures import Json

_OF_A_CLICKED_MESSAGE = ("id", "type", "content", "flags")


def read_lightly(
    client: discord.Client,
    overload: Overload,
    hear_own_message: Callable[[Json], None],
    hear_interaction: Callable[[Json], None],
) -> None:
    parsers = client._connection.parsers
    parse = dict(parsers)

    def is_me(user_id: str | None) -> bool:
        return client.user is not None and user_id == str(client.user.id)

    def interaction(data: Json) -> None:
        overload.interaction(data, partial(begin_interaction, data))

    def begin_interaction(data: Json) -> None:
        hear_interaction(data)
        if message := data.get("message"):
            light = {key: message.get(key, 0) for key in _OF_A_CLICKED_MESSAGE}
            data = data | {"message": light | {"components": part_read_back(message)}}
        parse["INTERACTION_CREATE"](data)

    def message_edited(message: Json) -> None:
        if is_me(message.get("author", {}).get("id")):
            # At once, like an action's arrival, so that their times keep the gateway's order.
            hear_own_message(message)

    def message_created(message: Json) -> None:
        # Chat can bury a table, and so can an answer to a command, which has a webhook's id.
        if is_me(message["author"]["id"]) and not message.get("webhook_id"):
            message_edited(message)
        else:
            parse["MESSAGE_CREATE"](message)

    def reaction_added(data: Json) -> None:
        if not is_me(data["user_id"]):
            overload.reaction(data, partial(parse["MESSAGE_REACTION_ADD"], data))

    def reaction_removed(data: Json) -> None:
        begin = partial(parse["MESSAGE_REACTION_REMOVE"], data)
        if is_me(data["user_id"]):
            begin()
        else:
            overload.reaction(data, begin)

    parsers.update(
        INTERACTION_CREATE=interaction,
        MESSAGE_CREATE=message_created,
        MESSAGE_UPDATE=message_edited,
        MESSAGE_REACTION_ADD=reaction_added,
        MESSAGE_REACTION_REMOVE=reaction_removed,
    )
