"""What `check`, `backup`, `restore` and `review` show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from bot.db.soundness import Fault
from engine.causes import listed

_BAR_AFTER = 1.0  # seconds
_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
_MOST_NAMED = 20


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    # disable=None keeps the bar out of logs and cron's mail.
    with tqdm(desc=title, total=1, delay=_BAR_AFTER, disable=None, bar_format=_BAR) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield progress


def counted(games: int) -> str:
    return f"{games:,} game{'' if games == 1 else 's'}"


def about_backup(games: int, source: object, file: object) -> str:
    return f"Saved {counted(games)} from {source} to {file}."


def about_damage(faults: list[Fault]) -> str:
    named: list[object] = [*faults[:_MOST_NAMED]]
    if len(faults) > _MOST_NAMED:
        named.append(f"{len(faults) - _MOST_NAMED:,} more")
    return (
        f"{listed(named)} can't be read. Nothing else is affected. /patchwork-admin end "
        "ends such a game. To clear this, mend or delete those rows."
    )
