"""These tests act as a host does."""

from tests.support.hosting_fixtures import *  # noqa: F403
