"""Endpoints that an interaction's token opens: the callback, and its webhook."""

import time
from dataclasses import replace

from tests.standin import contents
from tests.standin.channel_api import refuse_if_archived
from tests.standin.installs import GUILD_INSTALL
from tests.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT
from tests.standin.messages import EPHEMERAL, LOADING, Contents, Message
from tests.standin.modals import Modal
from tests.standin.refusals import Refusal, invalid
from tests.standin.rest import Endpoint

REPLY, THINK, DEFER_UPDATE, UPDATE, SUGGEST, MODAL = 4, 5, 6, 7, 8, 9
_FITTING = {
    COMMAND: (REPLY, THINK, MODAL),
    COMPONENT: (REPLY, THINK, MODAL),
    SUBMIT: (REPLY, THINK),
    AUTOCOMPLETE: (SUGGEST,),
}
_ON_A_MESSAGE = (DEFER_UPDATE, UPDATE)
_NEAR_THE_DEADLINE = 2.0
_TOKEN_SECONDS = 15 * 60
_FOLLOW_UPS = 5


def callback(standin, request):
    interaction = _unanswered(standin, request)
    seconds = time.monotonic() - interaction.sent_at
    kind, data = request.body.get("type"), request.body.get("data") or {}
    if kind not in _FITTING[interaction.type] + (_ON_A_MESSAGE if interaction.source else ()):
        raise invalid("callback type", f"type {kind} does not answer this interaction")
    message = None
    if kind == REPLY:
        message = _reply(interaction, data, request.uploads)
    elif kind == THINK:
        message = _post(interaction, Contents(flags=LOADING | (data.get("flags") or 0) & EPHEMERAL))
    elif kind == UPDATE:
        message = _edit(_standing(interaction, interaction.original_id), data, request.uploads)
    elif kind == SUGGEST:
        if len(data.get("choices") or ()) > 25:
            raise invalid("length", "more than 25 choices")
        interaction.choices = data.get("choices") or []
    elif kind == MODAL:
        interaction.modal = Modal(interaction, data)
    interaction.ack_seconds = seconds
    interaction.callback, interaction.callback_type = request, kind
    if message:
        interaction.original_id = message.id
    interaction.channel.changed()
    if request.params.get("with_response") not in ("1", "true"):
        return None
    return _receipt(interaction, message)


def follow_up(standin, request):
    interaction = _answered(standin, request)
    if GUILD_INSTALL not in interaction.owners and interaction.follow_ups >= _FOLLOW_UPS:
        raise Refusal(400, 40094, "Too many follow-up messages", "follow-up limit")
    original = interaction.channel.message(interaction.original_id)
    if original and original.loading:
        standin.rest.violated(request, "deprecated", "a follow-up filled the placeholder")
        message = _edit(original, request.body, request.uploads)
    else:
        message = _reply(interaction, request.body, request.uploads)
    interaction.follow_ups += 1
    return message.payload()


def get_reply(standin, request):
    return _addressed(standin, request).payload()


def edit_reply(standin, request):
    return _edit(_addressed(standin, request), request.body, request.uploads).payload()


def delete_reply(standin, request):
    _addressed(standin, request).delete()


def _unanswered(standin, request):
    interaction = standin.interactions.get(request.params["interaction_token"])
    if interaction is None or interaction.id != request.id("interaction_id"):
        raise Refusal(404, 10062, "Unknown interaction", "unknown token")
    if interaction.acknowledged:
        # A retry after a lost answer, or the other process of a deploy, could not have known.
        excused = interaction.callback.faulted or request.faulted or interaction.deliveries > 1
        # Nor can a bot that acknowledges near the deadline, because its answer is still on its way.
        excused |= request.at - interaction.sent_at > _NEAR_THE_DEADLINE
        rule = None if excused else "second callback"
        raise Refusal(400, 40060, "Interaction has already been acknowledged.", rule)
    if interaction.late:
        raise Refusal(404, 10062, "Unknown interaction", "deadline")
    return interaction


def _answered(standin, request):
    interaction = standin.interactions.get(request.params["webhook_token"])
    if interaction is None or not interaction.acknowledged:
        raise Refusal(404, 10015, "Unknown Webhook", "unknown token")
    if standin.now() - interaction.born > _TOKEN_SECONDS:
        raise Refusal(401, 50027, "Invalid Webhook Token", "expired token")
    return interaction


def _addressed(standin, request):
    interaction = _answered(standin, request)
    if request.params["message_id"] == "@original":
        return _standing(interaction, interaction.original_id)
    message_id = request.id("message_id")
    if message_id not in (interaction.original_id, *(each.id for each in interaction.replies)):
        raise Refusal(404, 10008, "Unknown Message", "foreign message")
    return _standing(interaction, message_id)


def _standing(interaction, message_id):
    if message := _channel(interaction).message(message_id):
        return message
    raise Refusal(404, 10008, "Unknown Message")


def _channel(interaction):
    if interaction.channel.deleted:
        raise Refusal(404, 10003, "Unknown Channel")
    return interaction.channel


def _reply(interaction, body, uploads):
    made = contents.created(body, uploads, may_be_ephemeral=True)
    return _post(interaction, made, body.get("allowed_mentions"))


def _post(interaction, made, allowed_mentions=None):
    channel = _channel(interaction)
    if not interaction.may_reply_in_public:
        made = replace(made, flags=made.flags | EPHEMERAL)
    message = Message(channel, channel.me, made, interaction=interaction)
    interaction.replies.append(message)
    return message.post(allowed_mentions)


def _edit(message, body, uploads):
    if not message.ephemeral:
        refuse_if_archived(message.channel)
    return message.edit(
        contents.edited(message.contents, body, uploads), body.get("allowed_mentions")
    )


def _receipt(interaction, message):
    about = {"id": str(interaction.id), "type": interaction.type}
    resource = {"type": interaction.callback_type}
    if message:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = message.loading
        about["response_message_ephemeral"] = message.ephemeral
        resource["message"] = message.payload()
    return {"interaction": about, "resource": resource}


_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
ENDPOINTS = [
    Endpoint("POST", "/interactions/{interaction_id}/{interaction_token}/callback", callback),
    Endpoint("POST", _WEBHOOK, follow_up, "webhook"),
    Endpoint("GET", _WEBHOOK + "/messages/{message_id}", get_reply, "webhook"),
    Endpoint("PATCH", _WEBHOOK + "/messages/{message_id}", edit_reply, "webhook"),
    Endpoint("DELETE", _WEBHOOK + "/messages/{message_id}", delete_reply, "webhook"),
]
