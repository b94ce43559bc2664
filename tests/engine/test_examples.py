import doctest

from engine import position


def test_the_examples_in_the_docstrings_of_the_rules_hold():
    failed, attempted = doctest.testmod(position)
    assert attempted and not failed
