"""/patchwork help, and the taps of the help and the tutorial."""

from dataclasses import astuple

from bot.features.tutorial.controls import Lesson, LessonFit, OpenLesson, ShowTopic
from bot.features.tutorial.pages.help import help_page, topic_page
from bot.features.tutorial.pages.layout import Layout
from bot.features.tutorial.pages.lessons import lesson_page
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.pages import controls
from bot.front.routing import command, on, patchwork
from locales import N_


@command(patchwork, "help", N_("The rules and the controls"))
async def help_command(ctx: Context) -> None:
    await ctx.draw(help_page)


@on(controls.Help)
async def help_control(ctx: Context, _: controls.Help) -> None:
    await ctx.draw(help_page)


@on(ShowTopic)
async def topic(ctx: Context, click: ShowTopic) -> None:
    theme = await _theme(ctx)
    await ctx.draw(lambda: topic_page(click.topic, theme))


@on(controls.Learn, rank=Rank.EXTRA)
async def learn(ctx: Context, _: controls.Learn) -> None:
    await lesson(ctx, OpenLesson(Lesson.BUY))


@on(OpenLesson, rank=Rank.EXTRA)
async def lesson(ctx: Context, click: OpenLesson) -> None:
    layout = Layout(click, await _theme(ctx))
    await ctx.draw(lambda: lesson_page(layout))


@on(LessonFit, rank=Rank.EXTRA)
async def lesson_fit(ctx: Context, click: LessonFit) -> None:
    *progress, how, value = astuple(click)
    layout = Layout(OpenLesson(*progress), await _theme(ctx), how, value)
    await ctx.draw(lambda: lesson_page(layout))


async def _theme(ctx: Context) -> str:
    return (await ctx.services.servers.settings(ctx.server)).theme
