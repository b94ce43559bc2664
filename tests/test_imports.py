"""The rule for imports that `lint-imports` can't state, as it matches only whole names."""

import re
from pathlib import Path

_OF_A_TEST = re.compile(r"(?m)^\s*(?:from|import) tests\b.*\b(?:test_\w+|conftest)\b")


def test_what_tests_share_comes_from_support_and_not_from_another_test():
    found = {
        str(path): imports
        for path in Path(__file__).parent.rglob("*.py")
        if (imports := _OF_A_TEST.findall(path.read_text(encoding="utf-8")))
    }
    assert found == {}
