"""How the stand-in says no, to the bot and to a test."""

from dataclasses import dataclass


class Refusal(Exception):
    """An error answer. `rule` names what the bot broke; a plain miss, such as a 404, has none."""

    def __init__(self, status, code, message, rule=None, *, body=None, headers=None):
        super().__init__(message)
        self.status = status
        self.code = code
        self.rule = rule
        self.body = {"code": code, "message": message, **(body or {})}
        self.headers = headers or {}


class Impossible(Exception):
    """The test asked a member for something that Discord's own client would not offer."""


@dataclass(frozen=True)
class Violation:
    rule: str
    detail: str
    method: str
    path: str


def invalid(rule, detail):
    return Refusal(400, 50035, f"Invalid Form Body: {detail}", rule)
