"""A message: what it shows, and the events that its changes cause."""

import copy
import itertools
import re
from dataclasses import dataclass, field

from tests.standin import installs, mentions
from tests.standin.channels import BOT_DM
from tests.standin.snowflakes import timestamp

EPHEMERAL = 1 << 6
_SUPPRESS_NOTIFICATIONS = 1 << 12
LOADING = 1 << 7
V2 = 1 << 15
ATTACHMENT = "attachment://"
_REPLY = 19


@dataclass
class File:
    """An upload. The bot's have `data` only when the stand-in keeps files."""

    name: str
    data: bytes | None = field(default=None, repr=False)
    size: int = 0
    description: str | None = None
    id: int = 0

    def payload(self, standin):
        url = f"{standin.url}/files/{self.id}/{self.name}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": self.size,
            "description": self.description,
            "url": url,
            "proxy_url": url,
        }


@dataclass(frozen=True)
class Control:
    """A button or a select; `options` holds a select's values."""

    custom_id: str
    label: str
    emoji: str
    disabled: bool
    options: tuple
    raw: dict = field(repr=False, compare=False)


@dataclass(frozen=True)
class Contents:
    """All that an edit can replace."""

    content: str = ""
    components: tuple = ()
    embeds: tuple = ()
    files: tuple = ()
    flags: int = 0


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components") or ())
        if accessory := component.get("accessory"):
            yield accessory


def media_in(component):
    items = [item["media"] for item in component.get("items") or ()]
    return items + [component[key] for key in ("media", "file") if key in component]


class Message:
    """Live: it follows edits. `copy()` freezes it, as a screen that has not caught up does."""

    def __init__(self, channel, author, contents, *, interaction=None, reply_to=None):
        self.channel = channel
        self.standin = channel.standin
        self.id = self.standin.new_id()
        self.author = author
        self.contents = contents
        self.interaction = interaction
        self.reply_to = reply_to
        self.installer = interaction and interaction.owners.get(installs.USER_INSTALL)
        self.only_for = interaction.member.id if contents.flags & EPHEMERAL else None
        self.born = self.standin.now()
        self.allowed_mentions = None
        self.pinged = set()
        self.pinged_roles = set()
        self.mentioned = set()
        self.push = None
        self.reactions = {}
        self.edits = 0
        self.deleted = False
        self._payload = None

    def __repr__(self):
        ids = [control.custom_id for control in self.controls]
        return f"<Message {self.text!r} controls={ids} files={[f.name for f in self.files]}>"

    @property
    def ephemeral(self):
        return self.only_for is not None

    @property
    def loading(self):
        return bool(self.contents.flags & LOADING)

    @property
    def files(self):
        return self.contents.files

    @property
    def text(self):
        parts = [self.contents.content]
        parts += [each["content"] for each in walk(self.contents.components) if each["type"] == 10]
        for embed in self.contents.embeds:
            parts += [embed.get("title"), embed.get("description")]
        return "\n".join(filter(None, parts))

    @property
    def controls(self):
        return [
            Control(
                each["custom_id"],
                each.get("label") or each.get("placeholder") or "",
                (each.get("emoji") or {}).get("name", ""),
                bool(each.get("disabled")),
                tuple(option["value"] for option in each.get("options") or ()),
                each,
            )
            for each in walk(self.contents.components)
            if each.get("custom_id")
        ]

    @property
    def links(self):
        """The address of each link button, by its label."""
        parts = walk(self.contents.components)
        return {each.get("label"): each["url"] for each in parts if each.get("style") == 5}

    def control(self, wanted):
        """The control with this id or label, or whose id a compiled pattern finds; or None."""
        for control in self.controls:
            if isinstance(wanted, re.Pattern):
                if wanted.search(control.custom_id):
                    return control
            elif wanted in (control, control.custom_id, control.label):
                return control
        return None

    def read_by(self, member):
        """The text as this member's app shows its mentions: `@name`, or `@unknown-user`."""
        known = self.mentioned | mentions.met_by(member, self.channel)
        return mentions.shown(self.text, self.channel, known)

    def copy(self):
        frozen = copy.copy(self)
        frozen.reactions = {emoji: set(users) for emoji, users in self.reactions.items()}
        return frozen

    def post(self, allowed_mentions=None, nonce=None, also_mentioned=()):
        self.allowed_mentions = allowed_mentions
        self.mentioned = mentions.parsed(self.text, allowed_mentions) | set(also_mentioned)
        self.pinged = self.channel.notifiable(self.mentioned)
        self.pinged_roles = mentions.roles_notified(self, allowed_mentions)
        direct = self.channel.context == BOT_DM and self.author is self.channel.me
        silent = self.contents.flags & _SUPPRESS_NOTIFICATIONS
        if (self.pinged or (direct and not self.ephemeral)) and not silent:
            # A push notification shows the content alone, which a Components V2 message lacks.
            self.push = mentions.shown(self.contents.content, self.channel, self.mentioned)
        self.channel.by_id[self.id] = self
        if not self.ephemeral:
            self.channel.last_message_id = self.id
            if self.channel.archived:
                self.channel.update(archived=False)
        self._tell("create", "MESSAGE_CREATE", self._event() | ({"nonce": nonce} if nonce else {}))
        return self

    def edit(self, contents, allowed_mentions=None):
        """Leaves `pinged` alone: edits notify nobody."""
        self.contents = contents
        self.mentioned = mentions.parsed(self.text, allowed_mentions)
        self.edits += 1
        self._payload = None
        self._tell("edit", "MESSAGE_UPDATE", self._event())
        return self

    def delete(self, *, event=True):
        live = self.channel.by_id.pop(self.id)
        live.deleted = True
        live._tell("delete", "MESSAGE_DELETE" if event else None, {"id": str(self.id)})

    def set_reaction(self, member, emoji, present):
        users = self.reactions.get(emoji, set())
        if present == (member.id in users):
            return
        self.reactions[emoji] = users ^ {member.id}
        if not self.reactions[emoji]:
            del self.reactions[emoji]
        data = {
            "user_id": str(member.id),
            "message_id": str(self.id),
            "emoji": {"id": None, "name": emoji},
            "burst": False,
            "type": 0,
        }
        if present:
            data["message_author_id"] = str(self.author.id)
            if self.channel.guild:
                data["member"] = member.payload()
        self.channel.dispatch(f"MESSAGE_REACTION_{'ADD' if present else 'REMOVE'}", data)
        self.channel.changed()

    def clear_reactions(self, emoji=None):
        """A moderator removes all reactions, or all with one emoji."""
        data = {"message_id": str(self.id)}
        if emoji is None:
            self.reactions.clear()
            self.channel.dispatch("MESSAGE_REACTION_REMOVE_ALL", data)
        elif self.reactions.pop(emoji, None):
            data["emoji"] = {"id": None, "name": emoji}
            self.channel.dispatch("MESSAGE_REACTION_REMOVE_EMOJI", data)
        self.channel.changed()

    def remove_reaction(self, member, emoji):
        """A moderator removes one member's reaction. The event is as if they had done so."""
        self.set_reaction(member, emoji, False)

    def payload(self):
        self._payload = self._payload or self._build_payload()
        me = self.standin.user.id
        reactions = [
            {"emoji": {"id": None, "name": emoji}, "count": len(users), "me": me in users}
            for emoji, users in self.reactions.items()
        ]
        # Reading other people's words takes a privileged intent.
        readable = self.author.id == me or me in self.pinged or self.channel.context == BOT_DM
        hidden = {} if readable else {"content": ""}
        return self._payload | {"reactions": reactions} | hidden | self._reference()

    def _reference(self):
        if self.reply_to is None:
            return {}
        replied = self.channel.by_id.get(self.reply_to.id)
        ids = {"message_id": str(self.reply_to.id), "channel_id": str(self.channel.id)}
        ids |= {"guild_id": str(self.channel.guild.id)} if self.channel.guild else {}
        return {
            "type": _REPLY,
            "message_reference": {"type": 0, **ids},
            "referenced_message": replied and replied.payload(),
        }

    def _event(self):
        if not self.channel.guild:
            return self.payload()
        member = self.author.payload()
        del member["user"]
        return self.payload() | {"member": member}

    def _tell(self, kind, event, data):
        if event and not self.ephemeral:
            self.channel.dispatch(event, data)
        for observer in self.standin.observers:
            observer(kind, self.copy())
        self.channel.changed()

    def _build_payload(self):
        attachments = [file.payload(self.standin) for file in self.files]
        by_reference = {ATTACHMENT + each["filename"]: each for each in attachments}
        components = _served(self.contents.components, by_reference, itertools.count(1))
        payload = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author.user.payload(),
            "content": self.contents.content,
            "components": components,
            "embeds": self.contents.embeds,
            "attachments": attachments,
            "flags": self.contents.flags,
            "timestamp": timestamp(self.id),
            "edited_timestamp": timestamp(self.standin.new_id()) if self.edits else None,
            "mentions": [
                user.payload() for id_ in self.mentioned if (user := self.standin.users.get(id_))
            ],
            "mention_roles": [str(role) for role in self.pinged_roles],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
        if self.interaction:
            application = str(self.standin.user.id)
            payload |= {"webhook_id": application, "application_id": application}
            payload["interaction_metadata"] = {
                "id": str(self.interaction.id),
                "type": self.interaction.type,
                "user": self.interaction.member.user.payload(),
                "authorizing_integration_owners": installs.payload(self.interaction.owners),
            }
        return payload


def _served(node, files, numbers):
    """Components as Discord hands them back: numbered, with addresses in place of references."""
    if isinstance(node, list | tuple):
        return [_served(each, files, numbers) for each in node]
    if not isinstance(node, dict):
        return node
    if file := files.get(node.get("url")):
        return {"url": file["url"], "proxy_url": file["url"], "attachment_id": file["id"]}
    numbered = {"id": next(numbers)} if "type" in node else {}
    return numbered | {key: _served(value, files, numbers) for key, value in node.items()}
