"""Reading a page that was never sent."""

from bot.front.pages.page import gist


def words(page):
    return "\n".join(gist(page.body().fields))
