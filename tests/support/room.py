"""A simulated server with the real bot in it, used the way that players use it."""

import re
from random import Random
from unittest.mock import patch

import discord
from simcord import ChannelHandle, RoleHandle
from simcord.results import ResponseMessage

import bot
from bot.cli import demo
from bot.features.challenges.service import Challenges
from bot.features.coach.feature import CoachFeature
from bot.game.model.game import Status
from bot.hosting import assembly
from engine import records
from engine.ghost import marked, orientation
from engine.moves import Buy, Pass
from engine.position import Deal
from engine.squares import parse, spell


def parts(message):
    """Every component of a message, as Discord's JSON."""
    todo = [c if isinstance(c, dict) else c.to_dict() for c in message.components]
    while todo:
        part = todo.pop(0)
        todo[:0] = part.get("components", [])
        yield part


def text(message):
    lines = [message.content, *(part.get("content") for part in parts(message))]
    return "\n".join(filter(None, lines))


def buttons(message):
    """The buttons by label, or by emoji for those without one."""
    return {
        part.get("label") or part["emoji"]["name"]: part
        for part in parts(message)
        if part["type"] == 2
    }


def menus(message):
    return [part for part in parts(message) if part["type"] == 3]


def chosen(message):
    """What each menu shows as its present value."""
    options = (each for menu in menus(message) for each in menu["options"])
    return [each["label"] for each in options if each.get("default")]


def answer(result):
    """The private message with which the bot answered."""
    message = (result.followups or [result.response])[-1]
    assert message is not None and message.ephemeral, "the answer is not private"
    return message


def said(result):
    return text(answer(result))


def alt(message):
    return " ".join(picture.description for picture in message.attachments)


def ghost_of(message):
    return re.search(r"held over ([a-i1-9 ]+[1-9])", alt(message))[1]


def new_bot(seed=0):
    with patch.object(assembly, "SystemRandom", lambda: Random(seed)):
        client = bot.create_bot()
    client.app.services.of(Challenges).random = Random(seed)
    client.app.runtime.computer.move_seconds = 0.02
    client.app.feature(CoachFeature).coach.seconds = 0.004
    client.app.gestures.double_tap = 0  # tests/process has the tests of it, in real time
    return client


async def close(client):
    """simcord leaves a bot unclosed."""
    client.app.runtime.workers.close()
    await client.app.services.close()


class Room:
    def __init__(self, env, name="Quilters"):
        self.env = env
        self.guild = env.create_guild(name)
        self._members = {}
        self.channel = self.guild.create_text_channel("games")
        self.ann, self.bob, self.cat = (self.member(n) for n in ("ann", "bob", "cat"))
        manage = self.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("admin", roles=[manage])

    def member(self, name, **options):
        member = self.guild.add_member(self.env.create_user(name), **options)
        self._members[member.id] = member
        return member

    @property
    def app(self):
        return self.env.bot.app

    @property
    def services(self):
        return self.app.services

    def posts(self, channel=None):
        """The bot's public messages."""
        history = (channel or self.channel).history()
        return [m for m in history if m.author.id == self.env.bot.user.id and not m.flags.ephemeral]

    @property
    def table(self):
        return [message for message in self.posts() if message.components][-1]

    @property
    def pings(self):
        return [message for message in self.posts() if not message.components]

    def pinged(self):
        """Whom each new message was allowed to notify."""
        sent = [r for r in self.env.http_requests if r.method == "POST" and "/messages" in r.path]
        allowed = [r.json["allowed_mentions"] for r in sent if "allowed_mentions" in r.json]
        assert not any(each.get("parse") for each in allowed)
        return [[int(user) for user in each.get("users", [])] for each in allowed]

    async def slash(self, who, name, /, **options):
        return await who.slash(self.channel, name, **options)

    async def click(self, who, label, message=None):
        message = message or self.table
        found = [b for name, b in buttons(message).items() if re.fullmatch(label, name)]
        for menu in () if found else menus(message):
            for option in (each for each in menu["options"] if each["label"] == label):
                return await who.select(message, [option["value"]], custom_id=menu["custom_id"])
        assert found, f"no button {label!r} among {list(buttons(message))}"
        return await who.click(message, custom_id=found[0]["custom_id"])

    async def press(self, who, label, panel):
        """Click in a private panel, and return it as it then stands."""
        result = await self.click(who, label, panel)
        return (result.followups or [result.response or panel])[-1]

    async def invite(self):
        await demo.invite(self.env, self.guild.id)

    async def home(self, who):
        return answer(await self.slash(who, "patchwork play"))

    async def whole_home(self, who):
        """On a first visit too."""
        panel = await self.home(who)
        is_first = "Everything else" in buttons(panel)
        return await self.press(who, "Everything else", panel) if is_first else panel

    async def more(self, who, label, table=None):
        """Open a table's More panel, and click there."""
        return await self.click(who, label, answer(await self.click(who, "More", table)))

    async def inbox(self, who):
        return answer(await self.send_control(who, "pw:inbox:0"))

    async def stats(self, who, **options):
        """The text of every sheet of a profile."""
        panel = answer(await self.slash(who, "patchwork stats", **options))
        sheets = [text(panel)]
        while not buttons(panel).get("Next", {"disabled": True})["disabled"]:
            sheets.append(text(await self.press(who, "Next", panel)))
        return "\n".join(sheets)

    async def past_games(self, who, **options):
        stats = answer(await self.slash(who, "patchwork stats", **options))
        return await self.press(who, "Past games", stats)

    async def replay(self, who, game, move=""):
        """Ask for a replay by the game's number."""
        past = await self.past_games(who)
        result = await self.fill_in(who, "By number", past, game=str(game), move=str(move))
        return (result.followups or [result.response or past])[-1]

    async def fill_in(self, who, label, panel, **answers):
        """Open a form with a control, and submit it."""
        return await self.submit(who, await self.click(who, label, panel), **answers)

    async def submit(self, who, shown, **answers):
        """Submit a form as it stands but for these answers. None empties a field."""
        given = self._prefilled(shown.modal) | answers
        return await who.submit_modal(shown, {k: v for k, v in given.items() if v is not None})

    def _prefilled(self, form):
        found = {}
        for field in (part["component"] for part in form["components"] if "component" in part):
            chosen = [each["value"] for each in field.get("options", ()) if each.get("default")]
            handles = {"channel": ChannelHandle, "role": RoleHandle}
            backend = self.env.backend
            for each in field.get("default_values", ()):
                id_ = int(each["id"])
                stored = backend.channels.get(id_) or backend.guilds[self.guild.id].roles[id_]
                chosen.append(handles[each["type"]](self.env, self.guild, stored))
            if value := field.get("value") or chosen:
                found[field["custom_id"]] = value
        return found

    async def send_control(self, who, custom_id, channel=None):
        """Click a control that is no longer there, as a phone with an old screen would."""
        channel = channel or self.channel
        button = {"type": 2, "style": 1, "label": "old", "custom_id": custom_id}
        old = self.env.backend.create_message(
            channel.id, self.env.bot.user.id, components=[{"type": 1, "components": [button]}]
        )
        result = await who.click(ResponseMessage(self.env, old), custom_id=custom_id)
        self.env.backend.delete_message(channel.id, old.id)
        return result

    async def react(self, who, emoji):
        """Add a reaction, or remove it if it is there."""
        stored = self.env.backend.get_message(self.channel.id, self.table.id).reaction_for(emoji)
        await who.set_reaction(
            self.table, emoji, reacted=not (stored and who.id in stored.user_ids)
        )

    async def start(self, variant="classic", first=None, second=None, **options):
        """Ann starts, against Bob."""
        first, second = first or self.ann, second or self.bob
        await self.slash(
            first, "patchwork challenge", opponent=second, variant=variant, first="me", **options
        )
        await self.click(second, "Accept")

    async def start_at(self, record, moves=None, **options):
        """Start a game with a record's deal, and with its first moves already played."""
        with patch.object(Deal, "shuffled", return_value=record.deal):
            await self.start(record.deal.variant.name, **options)

        def edit(game, now):
            # A game may open with a forced pass, which the record then has too.
            for move in record.moves[len(game.history.effects) : moves]:
                game = game.played(move, now)
            return game

        with self.env._bot_scope():
            self.app.deliver(await self.services.writer.change((await self.game()).id, edit))
        await self.slash(self.cat, "board")

    async def both_move(self):
        """From then on, the game's result is rated."""
        while not (await self.game()).history.both_moved:
            await self.slash(await self.mover(), "pass")

    async def game(self):
        """The channel's latest game, as it is stored."""
        games = self.services.store.games
        latest = await games.latest(self.channel.id, Status.CHALLENGE, Status.LIVE, Status.OVER)
        return (await games.load(latest)).game

    async def mover(self):
        user = (await self.game()).mover
        return self._members[user]

    async def waiter(self):
        return self.bob if await self.mover() is self.ann else self.ann

    async def exported(self):
        file = answer(await self.slash(self.cat, "patchwork export")).attachments[0]
        return records.read_one((await file.read()).decode())

    async def type_move(self, move):
        who, position = await self.mover(), (await self.game()).position
        if isinstance(move, Pass):
            return await self.slash(who, "pass")
        if isinstance(move, Buy):
            await self.slash(who, "buy", patch=position.circle.index(move.patch) + 1)
        return await self.slash(who, "place", at=spell(move.squares))

    async def open_preview(self):
        await self.click(await self.mover(), r"Buy \d")
        return await self.mover()

    async def tap_a_move(self):
        """Buy the first patch possible, where it opens; otherwise pass."""
        who = await self.mover()
        if "Sew" not in buttons(self.table):
            await self.click(who, r"Buy \d|Pass.*")
        if "Sew" in buttons(self.table) and who is await self.mover():
            await self.click(who, "Sew")

    async def pick_spot(self, who, patch, goal, panel=None):
        """Answer what Pick spot asks, until the ghost is on these squares. Returns the taps."""
        column, row = spell(marked(goal))
        answers = {"way round": str(orientation(patch, goal)), "column?": column, "row?": row}
        for taps in range(8):
            message = panel or self.table
            if parse(ghost_of(message)) == goal:
                return taps
            asked = [key for question, key in answers.items() if question in text(message)]
            await self.click(who, asked[0] if asked else "Pick spot", message)
        raise AssertionError(f"{spell(goal)} is out of reach")

    async def play_until(self, done):
        while not done(await self.game()):
            await self.tap_a_move()

    async def play_out(self):
        await self.play_until(lambda game: not game.live)

    async def restart(self, down_for=0):
        """Kill the bot, as far as it can tell, and start a new one."""
        old = self.env.bot
        await old.app.scheduler.halt()
        await self.env.advance_time(down_for)
        new = new_bot(seed=1)
        # simcord gives a start five real seconds, too few for a search that the first tick begins.
        with patch.object(new.app.scheduler, "resume"):
            await self.env.restart_bot(new)
        await close(old)
        with self.env._bot_scope():
            new.app.scheduler.resume()
        await self.env.settle()
