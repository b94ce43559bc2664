"""People, and what they can do. Every action reaches the gateway at once, without waiting."""

from functools import reduce
from operator import or_

from tests.standin import choosing, commands, installs, mentions
from tests.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT, Interaction
from tests.standin.messages import Contents, Message
from tests.standin.permissions import effective
from tests.standin.refusals import Impossible
from tests.standin.resolved import Resolved
from tests.standin.snowflakes import timestamp
from tests.standin.throwaways import Throwaway


class Member:
    """A user in one guild, or in none. Each can act wherever that user can."""

    def __init__(self, standin, user, guild=None, granted=0):
        self.standin = standin
        self.guild = guild
        self.user = user
        self.id = user.id
        self.name = user.name
        self.nick = None
        self.mention = f"<@{user.id}>"
        self._granted = granted
        self._role_ids = set()
        self.joined_at = timestamp(user.id)

    def __repr__(self):
        return f"<@{self.name} {self.id}>"

    @property
    def display_name(self):
        return self.nick or self.user.display_name

    @property
    def locale(self):
        return self.user.locale

    @locale.setter
    def locale(self, locale):
        self.user.locale = locale

    @property
    def permissions(self):
        granted = reduce(or_, (role.granted for role in self.roles), self._granted)
        return effective(self.guild.member_permissions | granted) if self.guild else 0

    @property
    def roles(self):
        roles = self.guild.roles.values() if self.guild else ()
        return [role for role in roles if role.id in self._role_ids]

    @property
    def dm(self):
        """The channel between this user and the bot."""
        return self.standin.dm_with(self.user)

    def commands(self, channel):
        """The whole names of those that typing a slash offers there."""
        return commands.offered(self._in(channel), channel)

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
        """Chooses options by value or label, or else members, roles or channels."""
        found = self._usable(message, control)
        resolved = Resolved(self._in(message.channel), message.channel)
        chosen = choosing.values(found.raw, values, resolved)
        return self._use(message, found, {"values": chosen} | resolved.payload())

    def submit(self, form, /, **answers):
        """Fills in a modal, or an interaction's, by its fields' names or labels.

        Other fields stay as they were prefilled. None empties one, and a list chooses several.
        """
        modal = form.modal if isinstance(form, Interaction) else form
        if modal is None or modal.closed or modal.opener.member.id != self.id:
            raise Impossible(f"{self} has no modal open from {form}")
        opener, channel = modal.opener, modal.opener.channel
        member = self._in(channel)
        data = modal.filled_in(answers, Resolved(member, channel))
        source = opener.source and (channel.message(opener.source.id) or opener.source)
        modal.submits.append(Interaction(SUBMIT, member, channel, data, opener.owners, source))
        return modal.submits[-1]

    def forge(self, channel, custom_id, /, *values):
        """Clicks a control that the bot never showed: a select if there are `values`."""
        message = Throwaway(channel, self._in(channel), custom_id, values)
        return self._use(message, message.controls[0], {"values": list(values)} if values else {})

    def react(self, message, emoji):
        self._reactable(message).set_reaction(self._in(message.channel), emoji, True)

    def unreact(self, message, emoji):
        self._reactable(message).set_reaction(self._in(message.channel), emoji, False)

    def tap(self, message, emoji):
        """Adds the reaction, or takes it away if this member has it there already."""
        present = self.id in self._reactable(message).reactions.get(emoji, ())
        (self.unreact if present else self.react)(message, emoji)

    def say(self, channel, text, *, reply_to=None, ping=True):
        """A reply mentions the author of `reply_to`, unless `ping` is turned off."""
        if reply_to and (reply_to.ephemeral or reply_to.id not in channel.by_id):
            raise Impossible(f"{reply_to} takes no reply in {channel}")
        message = Message(channel, self._in(channel), Contents(content=text), reply_to=reply_to)
        if channel.parent and channel.has_bot and channel.me.id in mentions.written(text):
            channel.add_bot()
        return message.post(also_mentioned=[reply_to.author.id] if reply_to and ping else ())

    def install(self):
        if not self.standin.user_install:
            raise Impossible("The app can't be installed on an account")
        self.user.installed = True

    def close_dms(self):
        self.user.takes_dms = False

    def open_dms(self):
        self.user.takes_dms = True

    def add_role(self, role):
        """No event follows: changes to members take a privileged intent."""
        if self.id not in role.guild.members or role.id not in role.guild.roles:
            raise Impossible(f"{self} can't be given {role}")
        role.guild.members[self.id]._role_ids.add(role.id)

    def remove_role(self, role):
        self._role_ids.discard(role.id)

    def leave(self):
        """No event follows: departures take a privileged intent."""
        if self.guild is None:
            raise Impossible(f"{self} stands for no server's member")
        del self.guild.members[self.id]

    def payload(self):
        roles = [str(role.id) for role in self.roles]
        return {
            "user": self.user.payload(),
            "nick": self.nick,
            "roles": [str(self.guild.bot_role), *roles] if self is self.guild.me else roles,
            "joined_at": self.joined_at,
            "deaf": False,
            "mute": False,
            "flags": 0,
        }

    def _in(self, channel):
        """This user as that channel knows them, with their nick, roles and permissions there."""
        member = channel.member_for(self)
        if channel.deleted or member is None:
            raise Impossible(f"{self} can't reach {channel}")
        return member

    def _command(self, kind, channel, command, options, focused):
        member = self._in(channel)
        if channel.archived:
            raise Impossible(f"{channel} is archived, and takes no commands")
        owners = commands.owners(commands.registered(self.standin, command), member, channel)
        data = commands.invocation(member, channel, command, options, focused)
        return Interaction(kind, member, channel, data, owners)

    def _usable(self, message, wanted):
        self._in(message.channel)
        control = message.control(wanted)
        if control is None or control.disabled or message.only_for not in (None, self.id):
            raise Impossible(f"{self} has no usable control {wanted!r} on {message}")
        return control

    def _use(self, message, control, extra):
        member = self._in(message.channel)
        data = {"custom_id": control.custom_id, "component_type": control.raw["type"], **extra}
        owners = installs.for_control(member, message)
        return Interaction(COMPONENT, member, message.channel, data, owners, message)

    def _reactable(self, message):
        self._in(message.channel)
        live = message.channel.by_id.get(message.id)
        if live is None or live.ephemeral or live.channel.archived:
            raise Impossible(f"{message} takes no reactions")
        return live
