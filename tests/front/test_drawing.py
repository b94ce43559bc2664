import threading
from types import SimpleNamespace

from bot.front.pages import drawing


async def test_tables_move_to_the_loop_once_warm_and_back_after_a_slow_one(monkeypatch):
    cpu = [0.0]
    monkeypatch.setattr(drawing, "time", SimpleNamespace(thread_time=lambda: cpu[0]))
    line = drawing.TableDrawing()

    async def on_the_loop(count, seconds=0.002):
        def lay_out():
            cpu[0] += seconds
            return threading.current_thread() is threading.main_thread()

        return [await line.draw(lay_out) for _ in range(count)]

    assert await on_the_loop(102) == [False] * 100 + [True] * 2
    assert await on_the_loop(30, seconds=0.2) == [True] + [False] * 29
    assert await on_the_loop(21) == [False] * 20 + [True]
