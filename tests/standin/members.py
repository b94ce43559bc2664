"""People, and what they can do. Every action reaches the gateway at once, without waiting."""

from dataclasses import dataclass

from tests.standin import commands
from tests.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction
from tests.standin.messages import Contents, Message
from tests.standin.refusals import Impossible
from tests.standin.snowflakes import timestamp


@dataclass(frozen=True)
class User:
    id: int
    name: str
    bot: bool = False
    global_name: str | None = None

    @property
    def display_name(self):
        return self.global_name or self.name

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.global_name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }


class Member:
    def __init__(self, guild, user, permissions):
        self.guild = guild
        self.user = user
        self.id = user.id
        self.name = user.name
        self.nick = None
        self.mention = f"<@{user.id}>"
        self.permissions = permissions
        self.locale = "en-US"
        self._joined = timestamp(user.id)

    def __repr__(self):
        return f"<@{self.name} {self.id}>"

    @property
    def display_name(self):
        return self.nick or self.user.display_name

    def slash(self, channel, command, /, **options):
        """Runs a registered command, such as "patchwork challenge"."""
        return self._command(COMMAND, channel, command, options, None)

    def autocomplete(self, channel, command, focused, /, **options):
        """Asks for suggestions for the option `focused`, as typed so far in `options`."""
        return self._command(AUTOCOMPLETE, channel, command, {focused: ""} | options, focused)

    def click(self, message, control):
        """Presses the button that `message.control` finds. `message` may be a stale copy."""
        return self._use(message, self._usable(message, control), {})

    def select(self, message, control, *values):
        found = self._usable(message, control)
        if not set(values) <= set(found.options):
            raise Impossible(f"{values} is not among {found.options}")
        return self._use(message, found, {"values": list(values)})

    def react(self, message, emoji):
        self._reactable(message).set_reaction(self, emoji, True)

    def unreact(self, message, emoji):
        self._reactable(message).set_reaction(self, emoji, False)

    def tap(self, message, emoji):
        """Adds the reaction, or takes it away if this member has it there already."""
        live = self._reactable(message)
        live.set_reaction(self, emoji, self.id not in live.reactions.get(emoji, ()))

    def say(self, channel, text):
        self._enter(channel)
        return Message(channel, self, Contents(content=text)).post()

    def leave(self):
        """No event follows: departures take a privileged intent."""
        del self.guild.members[self.id]

    def payload(self):
        return {
            "user": self.user.payload(),
            "nick": self.nick,
            "roles": [str(self.guild.bot_role)] if self is self.guild.me else [],
            "joined_at": self._joined,
            "deaf": False,
            "mute": False,
            "flags": 0,
        }

    def _enter(self, channel):
        if channel.deleted or channel.guild.members.get(self.id) is not self:
            raise Impossible(f"{self} can't reach {channel}")

    def _command(self, kind, channel, command, options, focused):
        self._enter(channel)
        if channel.archived:
            raise Impossible(f"{channel} is archived, and takes no commands")
        data = commands.invocation(self.guild, command, options, focused)
        return Interaction(kind, self, channel, data)

    def _usable(self, message, wanted):
        self._enter(message.channel)
        control = message.control(wanted)
        if control is None or control.disabled or message.only_for not in (None, self.id):
            raise Impossible(f"{self} has no usable control {wanted!r} on {message}")
        return control

    def _use(self, message, control, extra):
        data = {"custom_id": control.custom_id, "component_type": control.raw["type"], **extra}
        return Interaction(COMPONENT, self, message.channel, data, message)

    def _reactable(self, message):
        self._enter(message.channel)
        live = message.channel.by_id.get(message.id)
        if live is None or live.ephemeral or live.channel.archived:
            raise Impossible(f"{message} takes no reactions")
        return live
