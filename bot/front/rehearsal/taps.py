"""The ways to answer a tap. Discord takes one first answer, so each way needs a tap of its own."""

import time
from collections.abc import Mapping
from typing import Any

import discord

from bot.front.interactions.responder import ORIGINAL
from bot.front.pages import forms
from bot.front.pages.page import EPHEMERAL
from bot.front.rehearsal.props import Props
from bot.front.rehearsal.verdicts import Failed
from bot.front.transport.api import Api

_ANSWERS = discord.InteractionResponseType
_PATIENCE = 10.0


class Answers:
    """Each method answers one interaction, and returns what there is to say about it."""

    def __init__(self, api: Api, props: Props) -> None:
        self._api = api
        self._props = props

    async def with_a_table(self, tap: discord.Interaction) -> str:
        """As Accept does, on a plain message; and then with the notes that can follow a move."""
        api = self._api
        table = self._props.preview()
        began = time.perf_counter()
        await api.callback(tap, _ANSWERS.message_update.value, table.over_plain(), _PATIENCE, None)
        seconds = time.perf_counter() - began
        for body in (table, self._props.record()):
            private = await api.follow_up(tap, body.private())
            await api.edit_reply(tap, private["id"], body)
            await api.delete_reply(tap, private["id"])
        return f"the challenge became a table in {seconds:.2f} of the 3 seconds allowed."

    async def slowly(self, tap: discord.Interaction) -> str:
        await self._api.callback(tap, _ANSWERS.deferred_message_update.value, {}, _PATIENCE, None)
        await self._api.edit_reply(tap, ORIGINAL, self._props.preview().over_plain())
        return "acknowledged first, and then the challenge became a table."

    async def with_a_panel(self, tap: discord.Interaction) -> str:
        panel = self._props.table().private()
        kind = _ANSWERS.channel_message.value
        await self._api.callback(tap, kind, panel, _PATIENCE, None, with_receipt=True)
        await self._api.edit_reply(tap, ORIGINAL, self._props.preview())
        await self._api.delete_reply(tap, ORIGINAL)
        return "shown, edited and deleted."

    async def with_a_file(self, tap: discord.Interaction) -> str:
        record = self._props.record().private()
        await self._api.callback(tap, _ANSWERS.channel_message.value, record, _PATIENCE, None)
        await self._api.delete_reply(tap, ORIGINAL)
        return "sent in private, and deleted."

    async def after_thinking(self, tap: discord.Interaction) -> str:
        kind = _ANSWERS.deferred_channel_message.value
        await self._api.callback(tap, kind, {"flags": EPHEMERAL}, _PATIENCE, None)
        await self._api.edit_reply(tap, ORIGINAL, self._props.record())
        await self._api.delete_reply(tap, ORIGINAL)
        return "the placeholder was filled, and deleted."

    async def with_a_form(self, tap: discord.Interaction) -> str:
        form = self._props.form(tap.channel.type.value if tap.channel else 0)
        await self._api.callback(tap, _ANSWERS.modal.value, form, _PATIENCE, None)
        return "Discord took it, with a field of each kind."

    async def to_a_form(self, submit: discord.Interaction) -> str:
        await self._show_picker(submit)
        if not Props.is_filled_in(forms.Answers(submit.data or {})):
            raise Failed("Discord sent its answers in another shape; report this as a bug.")
        return "its answers came, and its message was updated."

    async def to_a_pick(self, pick: discord.Interaction) -> str:
        await self._show_picker(pick)
        data: Mapping[str, Any] = pick.data or {}
        if not data.get("resolved", {}).get("users"):
            raise Failed("Discord didn't say who was picked; report this as a bug.")
        return "Discord said who it was."

    async def _show_picker(self, interaction: discord.Interaction) -> None:
        page = Props.person_picker()
        await self._api.callback(interaction, _ANSWERS.message_update.value, page, _PATIENCE, None)
