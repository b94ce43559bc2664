"""What a request makes of a message, and the limits on that which the schema can't express."""

from dataclasses import replace

from tests.standin import inputs
from tests.standin.messages import ATTACHMENT, EPHEMERAL, LOADING, V2, Contents, media_in, walk
from tests.standin.refusals import Refusal, invalid

FILE_BYTES = 10 * 2**20
REQUEST_BYTES = 25 * 2**20
_V2_ONLY = {9, 10, 11, 12, 13, 14, 17}


def created(body, uploads, *, may_be_ephemeral=False):
    flags = (body.get("flags") or 0) & EPHEMERAL if may_be_ephemeral else 0
    return edited(Contents(flags=flags), body, uploads)


def edited(old, body, uploads):
    """Fields that `body` leaves out stay. Raises `Refusal` if the outcome breaks a limit."""
    flags = old.flags if body.get("flags") is None else body["flags"]
    if old.flags & V2 and not flags & V2:
        raise invalid("components", "the Components V2 flag can't be removed")
    new = Contents(
        content=body.get("content", old.content) or "",
        components=tuple(body.get("components", old.components) or ()),
        embeds=tuple(body.get("embeds", old.embeds) or ()),
        files=_files(old.files, body.get("attachments"), uploads),
        flags=flags & ~(EPHEMERAL | LOADING) | old.flags & EPHEMERAL,
    )
    if not (new.content or new.components or new.embeds or new.files):
        raise Refusal(400, 50006, "Cannot send an empty message", "empty message")
    if len(new.content) > 2000:
        raise invalid("length", "content is over 2,000 characters")
    components = list(walk(new.components))
    _check_layout(new, components)
    _check_controls(components)
    _check_files(new, components)
    return new


def _files(old, listed, uploads):
    if listed is None:
        return (*old, *uploads.values())
    known = {file.id: file for file in old} | uploads
    files = []
    for entry in listed:
        file = known.get(int(entry["id"]))
        if file is None:
            raise invalid("attachment", f"attachment {entry['id']} is neither uploaded nor kept")
        files.append(replace(file, description=entry.get("description", file.description)))
    named = {int(entry["id"]) for entry in listed}
    return (*files, *(file for number, file in uploads.items() if number not in named))


def _check_layout(message, components):
    if not message.flags & V2:
        if any(each["type"] in _V2_ONLY for each in components):
            raise invalid("components", "layout components need the Components V2 flag")
        if len(message.components) > 5:
            raise invalid("components", "more than 5 action rows")
        return
    if message.content or message.embeds:
        raise invalid("components", "a Components V2 message takes no content or embeds")
    if len(components) > 40:
        raise invalid("components", f"{len(components)} components, of 40 allowed")
    if sum(len(each["content"]) for each in components if each["type"] == 10) > 4000:
        raise invalid("length", "text displays hold over 4,000 characters")


def _check_controls(components):
    ids = [each["custom_id"] for each in components if each.get("custom_id")]
    if len(set(ids)) < len(ids):
        raise invalid("components", f"a custom_id is used twice in {ids}")
    if any(len(custom_id) > 100 for custom_id in ids):
        raise invalid("length", "a custom_id is over 100 characters")
    for each in components:
        if each["type"] == 1:
            width = sum(1 if child["type"] == 2 else 5 for child in each["components"])
            if not 1 <= width <= 5:
                raise invalid("components", "a row holds one to five buttons, or one select")
        elif each["type"] == 2 and not (each.get("label") or each.get("emoji")):
            raise invalid("components", "a button needs a label or an emoji")
        elif each["type"] in inputs.SELECTS:
            inputs.check(each)
        elif each["type"] in (*inputs.IN_MODALS, inputs.LABEL):
            raise invalid("components", f"type {each['type']} is only for modals")


def _check_files(message, components):
    if len(message.files) > 10:
        raise invalid("attachment", "more than 10 files")
    for file in message.files:
        if file.size > FILE_BYTES:
            raise Refusal(413, 40005, "Request entity too large", "upload size")
        if not file.size:
            raise invalid("attachment", f"{file.name} is empty; was a discord.File sent twice?")
        if len(file.description or "") > 1024:
            raise invalid("length", f"the description of {file.name} is over 1,024 characters")
    urls = [media["url"] for each in components for media in media_in(each)]
    for embed in message.embeds:
        urls += [embed[key]["url"] for key in ("image", "thumbnail") if embed.get(key)]
    names = {ATTACHMENT + file.name for file in message.files}
    for url in urls:
        if url.startswith(ATTACHMENT) and url not in names:
            raise invalid("attachment", f"{url} names no file of this message")
