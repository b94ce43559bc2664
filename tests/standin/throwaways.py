"""The message that a forged click comes from."""

from tests.standin.messages import Contents, Message


class Throwaway(Message):
    """The bot can edit and delete it, but nobody sees it, and it causes no events."""

    def __init__(self, channel, forger, custom_id, values):
        if values:
            options = [{"label": value, "value": value} for value in values]
            control = {"type": 3, "options": options, "max_values": len(values)}
        else:
            control = {"type": 2, "style": 2, "label": "forged"}
        row = {"type": 1, "components": [control | {"custom_id": custom_id}]}
        super().__init__(channel, channel.me, Contents(components=(row,)))
        if not (channel.has_bot or forger.user.installed):
            shown = (each.installer for each in reversed(channel.by_id.values()))
            self.installer = next(filter(None, shown), forger.id)
        channel.throwaways[self.id] = self

    def delete(self, *, event=True):
        self.channel.throwaways.pop(self.id).deleted = True
        self.channel.changed()

    def _tell(self, _kind, _event, _data):
        self.channel.changed()
