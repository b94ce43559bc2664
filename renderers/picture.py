"""A finished picture, ready to attach to a message."""

from dataclasses import dataclass, field

ALT_LIMIT = 1024  # Discord's, for the description of an attachment


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    data: bytes = field(repr=False)
    alt: str

    def __post_init__(self) -> None:
        if len(self.alt) > ALT_LIMIT:
            object.__setattr__(self, "alt", self.alt[: ALT_LIMIT - 1] + "…")
