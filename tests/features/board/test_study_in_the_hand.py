"""A study under a finger, in Chromium."""

from tests.support.board import Board, link_for

STUDY = "game.model.state?.study"


async def test_a_finger_slides_branches_and_solves_and_a_reload_keeps_it_all(seated, match, http):
    screen = await seated()
    boards = [await Board(http, await link_for(m, match.channel)).open() for m in match.members]
    for board in (*boards, *boards, *boards, *boards):
        await board.until(lambda: board.state["choices"])  # noqa: B023
        await board.do("pass")
    await boards[0].do("resign")
    await screen.until("game.model.state.result")
    await screen.press("Analyse")
    await screen.until(f"{STUDY}?.margins.length", 60)

    left, y = await screen.middle("#chart .thumb")
    await screen.touch("touchStart", (left, y))
    await screen.slide((left, y), (358, y))
    await screen.touch("touchEnd")
    await screen.until(f"{STUDY}.at === {STUDY}.total")
    await screen.press("Next mistake")
    await screen.until(f"{STUDY}.at === {STUDY}.mistakes[0] && {STUDY}.best.length >= 3")

    await screen.tap("#solve")
    await screen.until(f"{STUDY}.solving")
    assert await screen.page.locator("#near .ghosts path, .option").count() == 0
    await screen.make({"do": "pass"})
    await screen.until(f"{STUDY}.right !== null")
    await screen.tap("#reveal")
    await screen.until(f"!{STUDY}.solving && !game.model.outbox.length")
    pieces = [each["piece"] for each in (await screen.state())["study"]["best"] if each["piece"]]
    assert await screen.page.locator("#near .ghosts path").count() == len(pieces) > 0

    await screen.make({"do": "sew", "piece": pieces[0]})
    await screen.until(f"{STUDY}.line && {STUDY}.best.length && {STUDY}.right !== null")
    for _ in range(2):  # the second tap plays it
        await screen.tap(".option")
    await screen.until(f"{STUDY}.line.length === 8")
    line = (await screen.state())["study"]["line"]
    await screen.page.reload()
    await screen.loaded()
    assert (await screen.state())["study"]["line"] == line
    await screen.press("Back to the game")
    await screen.until(f"!{STUDY}.line")
    await screen.page.reload()
    await screen.loaded()
    await screen.press("My branch 1")
    await screen.tap("#forward")
    await screen.until(f"{STUDY}.line === '{line}'")
    await screen.tap("#more")
    await screen.press("Delete my branches")
    await screen.until(f"!{STUDY}.line && !document.querySelector('.way, .fork')")
    for board in boards:
        await board.close()
