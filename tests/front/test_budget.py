import time

from discord.http import Ratelimit

from tests.support.room import close, new_bot


async def test_old_buckets_are_swept_in_time_and_not_for_every_new_channel(monkeypatch, tmp_path):
    now, looked_at = [0], []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(Ratelimit, "is_inactive", lambda bucket: looked_at.append(bucket) or now[0])
    client = new_bot()
    for channel in range(1000):
        client.http.get_ratelimit(f"channel {channel}")
    assert len(looked_at) < 1000 and len(client.http._buckets) == 1000
    now[0] = 400
    client.http.get_ratelimit("one more")
    assert len(client.http._buckets) <= 1
    await close(client)
