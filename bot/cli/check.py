"""`patchwork check`: test the settings, the database and the token, and rehearse in a channel."""

import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

from bot.db import addresses, examining, loop, migrate
from bot.db.database import Database
from bot.db.errors import Unavailable, Unusable
from bot.db.presence import is_in_use
from bot.front.gateway import connection
from bot.front.rehearsal import rehearse
from bot.front.transport import startup_errors
from bot.front.transport.permissions import install_links
from bot.game.store.damage import unreadable
from bot.hosting import board_address, features, logs, startup_checks
from bot.hosting.backup_schedule import folder_for, made_in
from bot.hosting.features import store_on
from bot.hosting.reports import about_damage, progress_bar
from bot.hosting.settings import NO_TOKEN, BadSettings, Settings, load, misspellings


def check(channel: int | None = None) -> int:
    try:
        for warning in misspellings(Path(".env")):
            _say("warning", "Settings", warning)
        settings = load()
    except BadSettings as error:
        _say("FAILED", "Settings", error)
        for part in ("Database", "Token"):
            _say("skipped", part, "mend the settings first.")
        return 1
    source = ".env and the environment" if Path(".env").is_file() else "the environment; no .env"
    _say("ok", "Settings", f"read from {source}.")
    logs.start(settings)
    passed = [loop.run(_check_database(settings))]
    passed.append(_check_backups(settings))
    application = asyncio.run(_check_token(settings))
    passed.append(application is not None)
    if settings.board_url and application:
        passed.append(asyncio.run(_check_board(settings, application)))
    elif settings.board_url:
        _say("skipped", "Board", "mend the token first.")
    if channel and application:
        passed.append(loop.run(_rehearse(settings, channel)))
    elif channel:
        _say("skipped", "Rehearsal", "mend the token first.")
    return 0 if all(passed) else 1


def _say(verdict: str, part: str, text: object) -> bool:
    print(f"{verdict:<8}{part}: {' '.join(str(text).splitlines())}", flush=True)
    return verdict == "ok"


async def _check_database(settings: Settings) -> bool:
    try:
        database = Database(settings.database_url)
        startup_checks.refuse(settings, database.path, os.environ)
    except (Unusable, BadSettings) as error:
        return _say("FAILED", "Database", error)
    try:
        revision = await examining.examine(database)
        with progress_bar("Replaying the games") as progress:
            damaged = (
                await unreadable(store_on(database), progress, ended_too=True) if revision else []
            )
    except Unusable as error:
        return _say("FAILED", "Database", error)
    except (Unavailable, OSError) as error:
        remedy = (
            "see that its disk has room, that this user may write there, and that no other "
            "program locks it"
            if database.path
            else "see that the server is up, and copy DATABASE_URL again from your host"
        )
        return _say("FAILED", "Database", f"{database.address} can't be used ({error}); {remedy}.")
    finally:
        await database.close()
    if damaged:
        return _say("FAILED", "Database", about_damage(damaged))
    if revision is None:
        state = "has no tables yet; the first start makes them"
    elif revision == migrate.revisions()[0]:
        state = "is up to date"
    else:
        state = "is from an older release; the next start upgrades it"
    return _say("ok", "Database", f"{database.address} {state}.")


def _check_backups(settings: Settings) -> bool:
    try:
        folder = folder_for(settings, addresses.parse(settings.database_url).path)
    except Unusable:
        return True  # the line about the database has said so
    if folder is None:
        return True
    try:
        examining.check_folder(folder, "BACKUP_FOLDER")
    except Unusable as error:
        return _say("FAILED", "Backups", error)
    latest = next((file.name for file in reversed(made_in(folder))), "yet to be made")
    plan = f"every {settings.backup_hours:g} h in {folder}, keeping {settings.backup_keep}"
    return _say("ok", "Backups", f"{plan}; the latest is {latest}.")


async def _check_token(settings: Settings) -> int | None:
    """Return the id of the application, if it can be used."""
    if settings.discord_token is None:
        _say("FAILED", "Token", NO_TOKEN)
        return None
    connection.use_addresses(settings.discord_api_url, settings.discord_gateway_url)
    token = settings.discord_token.get_secret_value()
    try:
        application = await connection.application_of(token)
    except startup_errors.FAULTS as error:
        _say("FAILED", "Token", logs.discreet(startup_errors.explained(error), token))
        return None
    if application.sends_commands_elsewhere:
        remedy = "clear the Interactions Endpoint URL in the Developer Portal"
        _say("FAILED", "Token", f"Discord sends this bot's commands elsewhere; {remedy}.")
        return None
    if application.needs_code_grant:
        remedy = "turn off Requires OAuth2 Code Grant in the Developer Portal"
        _say("warning", "Token", f"the invite link won't work until you {remedy}.")
    if application.added_without_bot:
        _say("warning", "Token", startup_errors.NO_BOT_SCOPE)
    _say("ok", "Token", f"Discord accepts it, for {application.name}.")
    print(*install_links(application.id, on_accounts=application.on_accounts), sep="\n")
    return application.id


async def _check_board(settings: Settings, application: int) -> bool:
    if trouble := await board_address.trouble(settings, application):
        return _say("FAILED", "Board", trouble)
    return _say("ok", "Board", f"{settings.board_url} leads to this bot, and carries WebSockets.")


async def _rehearse(settings: Settings, channel: int) -> bool:
    if await _bot_is_running(settings):
        need = (
            "the bot is running, and would answer the rehearsal's tap itself. Stop it, rehearse, "
            "and start it again; its games and their clocks will wait."
        )
        return _say("FAILED", "Rehearsal", need)
    assert settings.discord_token is not None
    token = settings.discord_token.get_secret_value()
    features.load()  # they declare the commands that the rehearsal uploads
    task = asyncio.current_task()
    assert task is not None
    # As for Ctrl+C, so that it clears up. Only the main thread on Unix can ask for this.
    with suppress(NotImplementedError, RuntimeError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)

    def report(verdict: str, step: str, text: str) -> None:
        _say(verdict, step, logs.discreet(text, token))

    try:
        return await rehearse(token, channel, settings.shard_count, report)
    except asyncio.CancelledError:
        return _say("FAILED", "Rehearsal", "it was stopped before its end.")


async def _bot_is_running(settings: Settings) -> bool:
    """A database that is new or faulty has no bot on it."""
    with suppress(Unusable, Unavailable, OSError):
        database = Database(settings.database_url)
        try:
            return await is_in_use(database)
        finally:
            await database.close()
    return False
