import subprocess
import sys
from pathlib import Path

import pytest

from engine.search import cache, compiling, player

pytestmark = pytest.mark.slow


@pytest.fixture
def blocked(tmp_path, monkeypatch):
    """A place where no folder can be made, even by root, because it is under a file."""
    (tmp_path / "file").touch()
    for module in cache._KERNEL:
        (tmp_path / f"{module}.py").touch()
    (tmp_path / "__pycache__").touch()
    monkeypatch.setattr(cache, "_HERE", tmp_path)
    monkeypatch.setattr(compiling, "cache_folder", cache.cache_folder.__wrapped__)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    return tmp_path / "file"


def test_a_read_only_install_uses_the_users_cache(blocked, tmp_path):
    assert compiling.cache_folder().parent == tmp_path / "home" / "patchwork"


def test_with_nowhere_to_write_code_still_compiles(blocked, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(blocked))

    def double(number: int) -> int:
        return 2 * number

    assert compiling.cache_folder() is None
    assert compiling.compiled(double)(21) == 42


def test_a_change_anywhere_in_the_kernel_leaves_the_old_cache_behind(blocked, tmp_path):
    before = compiling.cache_folder()
    (tmp_path / "quilts.py").write_text("changed")
    assert compiling.cache_folder() != before


def test_a_second_process_plays_from_the_cache():
    player.warm()
    code = (
        "from engine.search import player, tree; player.warm();"
        "print(sum(tree.probe.stats.cache_hits.values()))"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "1\n"
