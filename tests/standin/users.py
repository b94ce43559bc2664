"""An account, with what stays the same wherever its person acts."""

from dataclasses import dataclass


@dataclass(eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    global_name: str | None = None
    locale: str = "en-US"
    installed: bool = False
    takes_dms: bool = True

    @property
    def display_name(self):
        return self.global_name or self.name

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.global_name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }
