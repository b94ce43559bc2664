"""Endpoints about the bot itself, its commands, and people."""

from tests.standin import localisations
from tests.standin.installs import GUILD_INSTALL, USER_INSTALL
from tests.standin.refusals import Refusal, invalid
from tests.standin.rest import Endpoint

_ONLY_ON_THE_GATEWAY = "joined_at", "member_count", "members", "channels", "threads"


def me(standin, _request):
    return standin.user.payload()


def application(standin, _request):
    scopes = {GUILD_INSTALL: standin.install_scopes}
    if standin.user_install:
        scopes[USER_INSTALL] = ["applications.commands"]
    return {
        "id": str(standin.user.id),
        "name": standin.user.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": standin.owner.payload(),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {
            str(kind): {"oauth2_install_params": {"scopes": asked, "permissions": "0"}}
            for kind, asked in scopes.items()
        },
    }


def gateway(standin, _request):
    left = max(0, 1000 - standin.gateway.identifies)
    limit = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": standin.gateway_url, "shards": standin.shards, "session_start_limit": limit}


def get_commands(standin, _request):
    return standin.commands


def put_commands(standin, request):
    names = [command["name"] for command in request.body]
    if len(set(names)) < len(names):
        raise invalid("schema", "command names must be unique")
    for command in request.body:
        localisations.check(command)
        if USER_INSTALL in (command.get("integration_types") or ()) and not standin.user_install:
            raise invalid("integration type", f"{command['name']} needs user installs turned on")
    if _entry_points(standin.commands) - _entry_points(request.body):
        # No violation, since the bot need not know that Activities are on.
        raise Refusal(
            400, 50240, "You cannot remove this app's Entry Point command in a bulk update"
        )
    ids = {command["name"]: command["id"] for command in standin.commands}
    standin.commands = [_registered(standin, each, ids.get(each["name"])) for each in request.body]
    return standin.commands


def _entry_points(commands):
    return {command["name"] for command in commands if command.get("type") == 4}


def _registered(standin, command, command_id):
    needed = command.get("default_member_permissions")
    return {
        "type": 1,
        "description": "",
        **command,
        "id": command_id or str(standin.new_id()),
        "application_id": str(standin.user.id),
        "version": str(standin.new_id()),
        "default_member_permissions": None if needed is None else str(needed),
    }


def get_user(standin, request):
    if user := standin.users.get(request.id("user_id")):
        return user.payload()
    raise Refusal(404, 10013, "Unknown User")


def open_dm(standin, request):
    wanted = str(request.body.get("recipient_id"))
    if wanted.isdecimal() and (user := standin.users.get(int(wanted))):
        return standin.dm_with(user).payload()
    raise Refusal(400, 50033, "Invalid Recipient(s)")


def _guild(standin, request):
    wanted = request.id("guild_id")
    guild = next((each for each in standin.guilds if each.id == wanted and each.has_bot), None)
    if guild is None:
        raise Refusal(404, 10004, "Unknown Guild")
    return guild


def get_guild(standin, request):
    payload = _guild(standin, request).payload()
    return {name: value for name, value in payload.items() if name not in _ONLY_ON_THE_GATEWAY}


def get_member(standin, request):
    if member := _guild(standin, request).members.get(request.id("user_id")):
        return member.payload()
    raise Refusal(404, 10007, "Unknown Member")


def unknown(_standin, _request):
    raise Refusal(404, 0, "The stand-in has no such endpoint", "unknown endpoint")


ENDPOINTS = [
    Endpoint("GET", "/users/@me", me),
    Endpoint("POST", "/users/@me/channels", open_dm),
    Endpoint("GET", "/users/{user_id}", get_user),
    Endpoint("GET", "/oauth2/applications/@me", application),
    Endpoint("GET", "/gateway/bot", gateway),
    Endpoint("GET", "/applications/{application_id}/commands", get_commands),
    Endpoint("PUT", "/applications/{application_id}/commands", put_commands),
    Endpoint("GET", "/guilds/{guild_id}", get_guild),
    Endpoint("GET", "/guilds/{guild_id}/members/{user_id}", get_member),
    Endpoint("*", "/{anything:.*}", unknown),
]
