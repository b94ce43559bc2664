"""The part of the catalogue of refusals that is about events and corrections."""

from bot.model.refusals import Why
from locales import N_

CATALOGUE = {
    Why.NOT_AN_ORGANISER: N_(
        "That needs the **Manage Server** permission, or the role that an admin has named with "
        "`/patchwork-admin set organiser_role:`. To play, tap **Join** on the event's sign-up."
    ),
    Why.NO_EVENT: N_(
        "This channel has had no event. Pick one with `event:`, or make one with "
        "`/patchwork-event create`."
    ),
    Why.EVENT_DAMAGED: N_(
        "Event {number} can't go on, because its stored data can't be read. Games under way can "
        "be finished; please tell whoever hosts the bot."
    ),
    Why.NO_SUCH_EVENT: N_(
        "This server has no such event. The `event:` option lists those that it has."
    ),
    Why.WHICH_EVENT: N_(
        "Nothing changed, since that could mean several events. Send it again with `event:` and "
        "the number of one: {events}."
    ),
    Why.EVENT_NEEDS_THREADS: N_(
        "Each match gets a thread, so an event needs an ordinary text channel. Create it in one."
    ),
    Why.TOO_MANY_EVENTS: N_(
        "This server has as many events open as it may: {number}. Wait for one to end, or "
        "`/patchwork-event cancel` one."
    ),
    Why.BLANK_TEXT: N_("That text has nothing in it that can be seen. Type a word or two."),
    Why.BAD_START_TIME: N_(
        "I can't tell when that is, so nothing was made. Try `friday 8pm Berlin`, `5 Jan 18:00`, "
        "`2027-01-05 18:00 UTC+1` or `in 2 hours`. If I don't know your city, give its offset "
        "from UTC."
    ),
    Why.START_OUT_OF_RANGE: N_(
        "That time is past, or over {number} days away, so nothing was made. Check the day, and "
        "name your city or time zone, as in `friday 8pm Berlin`."
    ),
    Why.BAD_SPAN: N_(
        "I can't use that as a length of time. Give one like `10 minutes`, `6h` or `2 days`, of "
        "at most {number} days."
    ),
    Why.ROUNDS_FOR_SWISS: N_(
        "Only a Swiss event takes `rounds`; the others have as many as they need. Leave it out."
    ),
    Why.ROLE_NOT_YOURS: N_(
        "You could not give that role by hand, so I won't for you. That takes the **Manage Roles** "
        "permission, and a role of your own above it. Choose another, or leave `role` out."
    ),
    Why.DECIDES_A_ROLE: N_(
        "That could decide who gets the champion's role, which you could not give by hand. Ask an "
        "admin, or an organiser who could."
    ),
    Why.ROLE_NOT_GIVABLE: N_(
        "Nobody can give that role: it is everyone's, or belongs to an app. Choose another."
    ),
    Why.ROLE_OUT_OF_REACH: N_(
        "I can't give that role yet. In Server Settings > Roles, allow my role **Manage Roles** "
        "and drag it above that one. Or leave `role` out."
    ),
    Why.EVENT_BEGUN: N_("That event has begun. Its message has the standings and the games."),
    Why.EVENT_NOT_BEGUN: N_(
        "That event has not begun, so it has no matches. If you meant another, name it with "
        "`event:`."
    ),
    Why.EVENT_OVER: N_("That event is over. An organiser can make a new one."),
    Why.EVENT_FULL: N_("The event is full, at {number}. A place opens if someone leaves."),
    Why.TOO_FEW_ENTRANTS: N_(
        "An event needs at least two players. Start it once they have tapped **Join**. If you "
        "meant another event, name it with `event:`."
    ),
    Why.NOT_ENTERED: N_(
        "{user} is not in that event, or no longer, so nothing changed. If you meant another "
        "event, name it with `event:`."
    ),
    Why.NOT_PLAYING_IN_EVENT: N_("You haven't joined this event, or you are out of it."),
    Why.REMOVED_FROM_EVENT: N_(
        "An organiser has removed you from this event, so you can't join it again. Ask them why."
    ),
    Why.NO_START_TIME: N_(
        "That event has no start time to put off. It waits for `/patchwork-event start`."
    ),
    Why.NO_SUCH_MATCH: N_(
        "{user} has no such match in that event. **All rounds**, on its message, lists them."
    ),
    Why.NO_DRAWS: N_("In a knockout someone has to go on. Give a win or a loss."),
    Why.NOTHING_TO_EXTEND: N_(
        "No such game is under way now, so there is no deadline to put off. Ask again once it has "
        "begun."
    ),
    Why.EVENT_TERMS: N_(
        "An event's games have no takebacks, pauses or aborts. You can resign, or ask an organiser "
        "for more time."
    ),
    Why.STILL_LIVE: N_(
        "Game {number} has no result yet. `/patchwork-admin end` ends it without one."
    ),
    Why.NO_RESULT: N_(
        "Game {number} has no winner, so there is nothing to correct. `/patchwork history` shows "
        "each game's number."
    ),
    Why.CORRECTION_LAPSED: N_(
        "That question has been answered, or has lapsed, so nothing more changed. To correct the "
        "game, use `/patchwork-admin correct` again."
    ),
}
