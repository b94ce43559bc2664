"""Modals: what the bot may open, what a member may fill in, and what the bot is then told."""

import discord
import pytest
from discord import ui

from tests.standin import File, Impossible
from tests.standin.bare_requests import broken, callback

OPTIONS = [{"label": name.upper(), "value": name} for name in "abc"]
TEXT = {"type": 4, "style": 1}
MENU, RADIO, BOXES = ({"type": kind, "options": OPTIONS} for kind in (3, 21, 22))


def label(inside, name="x", **more):
    return {"type": 18, "label": name.upper(), "component": {"custom_id": name} | inside} | more


def modal(*parts, **more):
    data = {"custom_id": "form", "title": "Form", "components": list(parts or [label(TEXT)])}
    return {"type": 9, "data": data | more}


@pytest.fixture
def opened(call, channel, ann):
    async def opened(*parts):
        click = ann.forge(channel, "open")
        assert await call("POST", callback(click), modal(*parts)) == (204, None)
        return click

    return opened


async def filled(bot, ann, channel, fields, **answers):
    """Has discord.py open a modal with these fields, and read its submit into them."""
    form = ui.Modal(title="Form").add_item(ui.TextDisplay("Hello"))
    for field in fields:
        form.add_item(ui.Label(text=field.custom_id.title(), component=field))
    form.on_submit = lambda submit: submit.response.edit_message(content="Saved")
    click = ann.forge(channel, "open")
    await (await bot.wait_for("interaction", timeout=10)).response.send_modal(form)
    assert click.modal.text == "Hello"
    assert (await ann.submit(click, **answers)).source.text == "Saved"


async def test_discord_py_reads_words_and_options(bot, channel, ann):
    name = ui.TextInput(custom_id="name", default="Cup")
    pace = ui.RadioGroup(custom_id="pace")
    days = ui.CheckboxGroup(custom_id="days")
    for group in (pace, days):
        group.add_option(label="One", value="1")
        group.add_option(label="Two", value="2", default=True)
    rated = ui.Checkbox(custom_id="rated")
    fields = name, pace, days, rated
    await filled(bot, ann, channel, fields, Pace="One", rated=True)
    assert (name.value, pace.value, days.values, rated.value) == ("Cup", "1", ["2"], True)


async def test_discord_py_resolves_people_roles_channels_and_files(bot, channel, ann):
    role = channel.guild.add_role("crew")
    who = ui.MentionableSelect(custom_id="who", max_values=2)
    where = ui.ChannelSelect(custom_id="where", default_values=[discord.Object(channel.id)])
    nobody = ui.UserSelect(custom_id="nobody", required=False)
    file = ui.FileUpload(custom_id="file")
    fields = who, where, nobody, file
    await filled(bot, ann, channel, fields, who=[ann, role], file=File("a.txt", b"text"))
    assert {each.name for each in who.values + where.values} == {"ann", "crew", channel.name}
    assert nobody.values == [] and await file.values[0].read() == b"text"


@pytest.mark.parametrize(
    "body",
    [
        modal(title="t" * 46),
        modal(custom_id=""),
        modal(components=[]),
        modal(*(label(TEXT, name) for name in "abcdef")),
        modal(label(TEXT), label(MENU)),
        modal(label(TEXT, label="l" * 46)),
        modal(label(TEXT, description="d" * 101)),
        modal(TEXT | {"custom_id": "bare"}),
        modal(label({"type": 2, "style": 1, "label": "Button"})),
        modal(label(TEXT | {"value": "long", "max_length": 3})),
        modal(label(TEXT | {"min_length": 4, "max_length": 3})),
        modal(label(MENU | {"disabled": True})),
        modal(label(MENU | {"min_values": 0})),
        modal(label(MENU | {"max_values": 4})),
        modal(label(BOXES | {"min_values": 0, "required": True})),
        modal(label(RADIO | {"options": OPTIONS[:1]})),
        modal(label(RADIO | {"options": [each | {"default": True} for each in OPTIONS]})),
        modal(label({"type": 19, "max_values": 11})),
        modal(label({"type": 6, "default_values": [{"id": "1", "type": "user"}]})),
        modal(label({"type": 6, "default_values": [{"id": "1", "type": "role"}]})),
    ],
)
async def test_a_faulty_modal_is_refused_even_without_the_schema(
    standin, refusal, channel, ann, body
):
    standin.rest._schema = None
    click = ann.forge(channel, "open")
    assert await refusal("POST", callback(click), body) == (400, 50035)
    assert click.modal is None and len(broken(standin)) == 1


@pytest.mark.parametrize(
    ("inside", "bad", "good"),
    [
        (TEXT, "", "word"),
        (TEXT, "two\nlines", "word"),
        (TEXT | {"max_length": 3}, "word", "one"),
        (TEXT | {"min_length": 5, "required": False}, "word", None),
        (MENU, "z", "A"),
        (MENU, ["a", "b"], ["a"]),
        (RADIO, None, "b"),
        (BOXES | {"min_values": 2, "required": False}, ["a"], []),
        ({"type": 23}, "yes", False),
        ({"type": 19}, "a.txt", File("a.txt", b"text")),
    ],
)
async def test_the_app_holds_back_an_answer_that_does_not_fit(opened, ann, inside, bad, good):
    click = await opened(label(inside))
    with pytest.raises(Impossible):
        ann.submit(click, x=bad)
    assert click.modal.submits == []
    assert [ann.submit(click.modal, x=good)] == click.modal.submits


async def test_only_its_opener_submits_it_and_only_until_that_is_taken(opened, call, channel, ann):
    click = await opened(label(TEXT | {"value": "word"}))
    with pytest.raises(Impossible):
        channel.guild.add_member("bob").submit(click)
    with pytest.raises(Impossible):
        ann.submit(click, unknown="word")
    ann.submit(click)
    await call("POST", callback(ann.submit(click)), {"type": 6})
    with pytest.raises(Impossible):
        ann.submit(click)


async def test_what_may_answer_and_be_answered(standin, register, refusal, channel, ann):
    await register(options=[{"type": 3, "name": "word", "description": "A word"}])
    command = ann.slash(channel, "go")
    assert await refusal("POST", callback(command), modal()) is None
    submit = ann.submit(command, x="word")
    assert submit.source is None
    suggest = ann.autocomplete(channel, "go", "word")
    for asked, body in (submit, modal()), (submit, {"type": 6}), (suggest, modal()):
        assert await refusal("POST", callback(asked), body) == (400, 50035)
    assert await refusal("POST", callback(submit), {"type": 5}) is None
    assert await refusal("POST", callback(command), modal()) == (400, 40060)
    assert broken(standin) == [*["callback type"] * 3, "second callback"]
