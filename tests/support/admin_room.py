"""An admin at the panel and at Set up, in a `room`."""

from bot.features.admin.controls import EditSettings
from bot.front.pages.controls import SetUp
from tests.support.room import answer, text


async def open_panel(room, who=None):
    return answer(await room.slash(who or room.admin, "patchwork-admin show"))


async def open_form(room, group, panel=None, who=None):
    panel = panel or await open_panel(room, who)
    return await (who or room.admin).click(panel, custom_id=str(EditSettings(group)))


def fields(shown):
    return {part["component"]["custom_id"]: part for part in shown.modal["components"]}


async def settings(room):
    return await room.services.servers.settings(room.guild.id)


async def open_set_up(room):
    return await room.admin.click(await open_panel(room), custom_id=str(SetUp()))


async def set_up(room, **answers):
    return answer(await room.submit(room.admin, await open_set_up(room), **answers))


def lobbies(room, channel=None):
    return [each for each in room.posts(channel) if text(each).startswith("## 🧵")]


async def change(room, deed, *arguments, **options):
    """Have someone other than the bot do something to the server."""
    done = getattr(room.env.backend, deed)(*arguments, **options)
    await room.env.settle()
    return done
