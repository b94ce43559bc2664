"""Banks and pauses, as players see them."""

from tests.support.room import answer, said, text


async def test_the_table_shows_both_banks(room):
    await room.start(clock="5m+10s")
    assert "🔶 5:00 · 🔵 5:00" in text(room.table)
    await room.env.advance_time(70)
    await room.click(room.ann, "Pass.*")
    assert "🔶 4:00 · 🔵 5:00" in text(room.table) or "🔶 3:59 · 🔵 5:00" in text(room.table)


async def test_a_pause_is_asked_for_and_ended_on_the_table(room):
    await room.start(clock="10m")
    await room.click(room.ann, "Pause", answer(await room.click(room.ann, "More")))
    assert "for bob to decide" in said(await room.click(room.ann, "Allow"))
    await room.click(room.bob, "Allow")
    await room.env.advance_time(3 * 3600)
    assert "Paused" in text(room.table) and "paused" in said(await room.slash(room.ann, "pass"))
    await room.click(room.bob, "Resume")
    await room.click(room.ann, "Allow")
    await room.click(room.ann, "Pass.*")
    assert "passed" in text(room.table)
