"""The `patchwork` command. Each subcommand imports only what it needs."""

import argparse
import io
import math
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from engine.search.answers import FIRST_LOOK
from engine.search.levels import SPELLINGS


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 3600:
        raise argparse.ArgumentTypeError("give a number of seconds above 0 and up to 3600")
    return seconds


def _channel(text: str) -> int:
    found = re.fullmatch(
        r"(?:https://\S+/channels/\d+/|<#)?([0-9]{15,20})(?:>|/\d*)?", text.strip()
    )
    if found is None:
        raise argparse.ArgumentTypeError("choose Copy Link in the channel's menu, and give that")
    return int(found[1])


def _language(text: str) -> str:
    from locales.languages import codes, near

    if (code := near(text)) is None:
        raise argparse.ArgumentTypeError(f"there is no {text!r}; choose {', '.join(codes())}")
    return code


def _version() -> str:
    try:
        return version("patchwork-bot")
    except PackageNotFoundError:
        return "(not installed)"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="patchwork",
        description="Patchwork for Discord. With no command: run, or demo if there is no token.",
    )
    parser.add_argument("--version", action="version", version=f"patchwork-bot {_version()}")
    browser = {"action": "store_true", "help": "print the demo's address without opening it"}
    parser.add_argument("--no-browser", **browser)  # type: ignore[arg-type]
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("run", help="connect to Discord and host games")
    demo = commands.add_parser("demo", help="play in a browser, against a simulated Discord")
    demo.add_argument("--no-browser", default=argparse.SUPPRESS, **browser)  # type: ignore[arg-type]
    demo.add_argument(
        "--language", metavar="CODE", type=_language, default="en", help="such as de or pt-BR"
    )
    replay = commands.add_parser("replay", help="check game records and print their results")
    review = commands.add_parser("review", help="say what each move of some game records lost")
    for each in (replay, review):
        each.add_argument("file", metavar="FILE", help="a file of records, or - for standard input")
        each.add_argument("--json", action="store_true", help="print a line of JSON for each game")
    review.add_argument(
        "--seconds", type=_seconds, default=FIRST_LOOK, help="for a first look at each move"
    )
    replay.add_argument("--pictures", metavar="DIR", type=Path, help="write each move's pictures")
    engine = commands.add_parser("engine", help="answer game records on standard input with moves")
    engine.add_argument("--level", choices=SPELLINGS, default="expert")
    engine.add_argument(
        "--seconds", type=_seconds, default=1.0, help="the expert's mean time a move"
    )
    check = commands.add_parser("check", help="test the settings, the database and the token")
    check.add_argument(
        "--channel",
        metavar="ID",
        type=_channel,
        help="also rehearse all that the bot does, in the channel with this id or link",
    )
    backup = commands.add_parser("backup", help="copy the database to a file, even while running")
    backup.add_argument("file", metavar="FILE", type=Path)
    restore = commands.add_parser("restore", help="load a backup into the database")
    restore.add_argument("file", metavar="FILE", type=Path)
    for each, what in ((backup, "the file"), (restore, "a database that holds data")):
        each.add_argument("--replace", action="store_true", help=f"overwrite {what}")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows console or a C locale may not have × or a record's own letters.
        sys.stdout.reconfigure(errors="replace")
    try:
        return _dispatch(options)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _dispatch(options: argparse.Namespace) -> int:
    if options.command == "replay":
        from bot.cli.replay import replay

        return replay(options.file, options.json, options.pictures)
    if options.command == "review":
        from bot.cli.review import review

        return review(options.file, options.json, options.seconds)
    if options.command == "engine":
        from engine.search.protocol import serve

        return serve(options.level, options.seconds, sys.stdin, sys.stdout)
    if options.command == "demo":
        from bot.cli.demo import demo

        return demo(open_browser=not options.no_browser, language=options.language)
    return _host(options)


def _host(options: argparse.Namespace) -> int:
    from bot.db.errors import Unavailable, Unusable
    from bot.hosting import settings

    try:
        if options.command == "check":
            from bot.cli.check import check

            return check(options.channel)
        loaded = settings.load()
        if options.command in ("backup", "restore"):
            from bot.cli import backups

            copy = backups.backup if options.command == "backup" else backups.restore
            return copy(loaded, options.file, replace=options.replace)
        if options.command is None and loaded.discord_token is None:
            from bot.cli.demo import demo

            return demo(open_browser=not options.no_browser)
        from bot.cli.run import run

        return run(loaded)
    except (settings.BadSettings, Unusable) as error:
        print(error, file=sys.stderr)
    except Unavailable as error:
        print(f"The database can't be used ({error}); run patchwork check.", file=sys.stderr)
    return 1
