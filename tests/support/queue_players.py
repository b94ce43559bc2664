"""Two people who meet through the queue, on the stand-in."""

from random import Random

from tests.support.match import PASS, SEW, Match, step_of


class Pair:
    """Two people from different servers."""

    def __init__(self, standin):
        guilds = sorted((standin.add_guild() for _ in range(2)), key=lambda g: (g.id >> 22) % 2)
        self.members = [guilds[0].add_member("ann", nick="Annie"), guilds[1].add_member("bob")]
        self.channels = {member: member.guild.add_channel() for member in self.members}
        self.sides = [Match(member.dm, (member,)) for member in self.members]
        self.standin, self.random = standin, Random(0)

    async def page(self, member):
        return await member.forge(self.channels[member], "pw:show-queue").reply("The queue")

    async def join(self, choice="Slow"):
        """At the same instant."""
        panels = [await self.page(member) for member in self.members]
        assert "will show your Discord name" in panels[0].text
        for member, panel in zip(self.members, panels, strict=True):
            member.click(panel, choice)
        return await self.to_move()

    async def to_move(self, after=-1):
        """The side that can move in a later step than that, or None at the end."""

        def found():
            sides = [s for s in self.sides if s.table and step_of(s.table) > after]
            return sides or (
                all(s.channel.find(control="Play again") for s in self.sides) and [None]
            )

        return (await self.standin.until(found))[0]

    async def play(self, moves=1000, click=lambda member, table, id_: member.click(table, id_)):
        side = await self.to_move()
        for _ in range(moves):
            if side is None:
                return
            step, [member] = step_of(side.table), side.members
            choice = side.choice(side.table, self.random).custom_id
            click(member, side.table, choice)
            if not (PASS.match(choice) or SEW.match(choice)):
                click(
                    member,
                    table := await side.channel.shows(control=SEW),
                    table.control(SEW).custom_id,
                )
            side = await self.to_move(after=step)

    async def assert_one_result_each(self):
        for side in self.sides:
            await side.channel.until(lambda side=side: len(side.channel.messages) == 1)
            [final] = side.channel.messages
            assert "Game 1 " in final.text and final.text.count("rating 1500 →") == 2
            assert "ann" in final.text and "bob" in final.text and "Annie" not in final.text
