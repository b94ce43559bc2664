"""/patchwork play: gathering what Home shows to one person, in one place."""

from bot.features.home.controls import AskTerms, SetTerms, ShowOpen, ShowWholeHome
from bot.features.home.pages import greetings, home, new_game
from bot.features.home.rules import Wish
from bot.features.home.service import Home
from bot.features.inbox.service import Inbox
from bot.front.context import Context
from bot.front.interactions import venues
from bot.front.pages import controls, result
from bot.front.pages.components import Item, button
from bot.front.pages.listings import HomeParts, Listing
from bot.front.routing import command, on, patchwork
from bot.front.transport import permissions
from bot.game.model.posts import StoredGame
from bot.game.model.seats import Forgotten, Open
from locales import N_, trc

_LOOKED_AT = 50  # of a server's challenges, the newest


@command(patchwork, "play", N_("Start here: your games, a new one, the rules and everything else"))
async def play(ctx: Context) -> None:
    await show_home(ctx, controls.ShowHome())


@on(controls.ShowHome)
async def show_home(ctx: Context, _: controls.ShowHome) -> None:
    source = ctx.interaction.message
    # Whoever comes back from one of its pages has got past the first three choices.
    if (source and source.flags.ephemeral) or not await ctx.services.of(Home).is_new(ctx.user):
        await _show(ctx, await _last_terms(ctx))
        return
    theme = (await ctx.services.servers.settings(ctx.server)).theme
    added = await _added(ctx)
    await ctx.draw(lambda: greetings.first_visit(theme, added))


@on(ShowWholeHome)
async def show_whole(ctx: Context, _: ShowWholeHome) -> None:
    await _show(ctx, await _last_terms(ctx))


@on(controls.PlayFriend)
async def play_friend(ctx: Context, _: controls.PlayFriend) -> None:
    await ctx.reply(new_game.friend_page(await _last_terms(ctx), await _place(ctx)))


@on(AskTerms)
async def ask_terms(ctx: Context, click: AskTerms) -> None:
    await ctx.ask(new_game.terms_form(click.wish, await _place(ctx)))


@on(SetTerms)
async def set_terms(ctx: Context, click: SetTerms) -> None:
    await _show(ctx, new_game.answered(click.wish, ctx.answers))


@on(ShowOpen)
async def show_open(ctx: Context, click: ShowOpen) -> None:
    await ctx.reply(home.open_page(await _open(ctx, await _added(ctx)), click.start))


async def _show(ctx: Context, wish: Wish) -> None:
    ctx.spend(2)
    added = await _added(ctx)
    last = await ctx.services.of(Home).last_game(ctx.user, ctx.server)
    view = home.HomeView(
        user=ctx.user,
        own=await ctx.services.of(Inbox).of(ctx.user),
        wish=wish,
        place=await _place(ctx),
        open=await _open(ctx, added),
        last=last.past if last else None,
        after_last=await _after(ctx, last.stored) if last else [],
        added=added,
    )
    await ctx.reply(home.page(view))


async def _last_terms(ctx: Context) -> Wish:
    return await ctx.services.of(Home).last_terms(ctx.user, ctx.server)


async def _added(ctx: Context) -> HomeParts:
    added = HomeParts()
    visitor = ctx.visitor
    for feature in ctx.app.features:
        await feature.add_to_home(added, visitor)
    return added


async def _place(ctx: Context) -> new_game.Surroundings:
    application = ctx.interaction.client.application
    link = None
    has_added = ctx.interaction.is_user_integration()
    if application and application.user_integration_config and not has_added:
        link = permissions.account_link(application.id)
    return new_game.Surroundings(
        has_people=ctx.guest or ctx.server is not None,
        has_clocks=ctx.server is not None,
        has_ratings=(await ctx.services.servers.settings(ctx.server)).ratings,
        account_link=link,
    )


async def _open(ctx: Context, added: HomeParts) -> list[Listing]:
    """A challenge for this person alone is among their own games."""
    found = await ctx.services.games.challenges(ctx.server, _LOOKED_AT) if ctx.server else []
    for_anyone = (s for s in found if Open() in s.game.seats and s.game.waits_for(ctx.user))
    listings = [*map(home.challenge, for_anyone), *added.open]
    return [e for e in listings if e.channel is None or venues.sees(ctx.interaction, e.channel)]


async def _after(ctx: Context, stored: StoredGame) -> list[Item]:
    """Return those of a result's controls that would work from here."""
    game = stored.game
    added = await ctx.app.decorations(game, stored.table_of(game.seat_of(ctx.user)))
    found = []
    if result.can_be_replayed(game) and added.reviewable:
        found.append(button(trc("control", "Review"), controls.ShowReview(game.id)))
    # Outside a server, the opponent would see a challenge only in the chat that the two share.
    in_reach = game.level or ctx.server or stored.table_in(ctx.channel)
    if added.onward:
        found.append(added.onward)
    elif in_reach and Forgotten() not in game.seats:
        found.append(button(trc("control", "Rematch"), controls.Rematch(game.id)))
    return found
