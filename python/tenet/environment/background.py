"""The `async def` actions of an environment that is a program of its own.

Its main thread waits for the world's requests, so they get another, when the first one starts.
"""

import threading
from collections.abc import Awaitable, Callable

from tenet.actions import Action, explain


class Background:
    def __init__(self) -> None:
        self._thread: threading.Thread | None = None

    def start(self, action: Action, work: Awaitable[object],
              finish: Callable[[Action, object], None]) -> None:
        if not self._thread:
            import asyncio

            from tenet.coroutines import Coroutines
            self._coroutines = Coroutines(explain)
            self._loop = asyncio.new_event_loop()
            self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
            self._thread.start()
        self._loop.call_soon_threadsafe(self._coroutines.start, action, work, finish)

    def cancel(self, action: Action) -> None:
        if self._thread:
            self._loop.call_soon_threadsafe(self._coroutines.cancel, action)

    def close(self) -> None:
        if not self._thread:
            return
        import asyncio
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._coroutines.close()
        # The runner cancels what is left, and waits for it.
        with asyncio.Runner(loop_factory=lambda: self._loop):
            pass
