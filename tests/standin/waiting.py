"""Waiting for a condition without polling."""

import asyncio


class Changes:
    """Tries conditions at the moment of each change, so a state that passes quickly is seen."""

    def __init__(self):
        self._waiting = {}

    def announce(self):
        for future, condition in list(self._waiting.items()):
            if future.done():
                continue
            try:
                if found := condition():
                    future.set_result(found)
            except Exception as error:
                future.set_exception(error)

    async def until(self, condition, timeout, describe):
        if found := condition():
            return found
        future = asyncio.get_running_loop().create_future()
        self._waiting[future] = condition
        try:
            async with asyncio.timeout(timeout):
                return await future
        except TimeoutError:
            raise TimeoutError(f"Still waiting after {timeout} s. {describe()}") from None
        finally:
            del self._waiting[future]
