"""The `async def` actions of one world. Imported on first use, since asyncio is slow to load."""

import asyncio
from collections.abc import Awaitable, Callable

from tenet.actions import Action, Outcome
from tenet.records import Error

Finish = Callable[[Action, object], None]


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


async def until_readable(descriptor: int, seconds: float) -> None:
    if seconds == 0:
        return await asyncio.sleep(0)
    loop = asyncio.get_running_loop()
    ready = asyncio.Event()
    loop.add_reader(descriptor, ready.set)
    timer = loop.call_later(seconds, ready.set)
    try:
        await ready.wait()
    finally:
        timer.cancel()
        loop.remove_reader(descriptor)


class Coroutines:
    """They run on the caller's event loop if there is one, and otherwise on one of their own."""

    def __init__(self, explain: Callable[[BaseException], str]) -> None:
        self._explain = explain
        self._runner: asyncio.Runner | None = None
        self.tasks: dict[tuple[str, int], asyncio.Future[object]] = {}

    def start(self, action: Action, work: Awaitable[object], finish: Finish) -> None:
        task = asyncio.ensure_future(work, loop=running_loop() or self._own_loop())
        self.tasks[action.agent, action.id] = task
        task.add_done_callback(lambda _: self._conclude(action, task, finish))

    def cancel(self, action: Action) -> None:
        if task := self.tasks.pop((action.agent, action.id), None):
            task.cancel()

    def pause(self, descriptor: int, seconds: float) -> bool:
        """Gives them their turn in a blocking run. False if none of them could use it."""
        if running_loop():
            if self.tasks:
                raise Error("run() would block the event loop that the async actions need: "
                            "use `await world.run_async()`")
            return False
        self.require_loop(self._own_loop())
        self._own_loop().run_until_complete(until_readable(descriptor, seconds))
        return True

    def take_turn(self) -> None:
        if self._runner and not running_loop():
            self._own_loop().run_until_complete(asyncio.sleep(0))

    def require_loop(self, loop: asyncio.AbstractEventLoop) -> None:
        oldest = next(iter(self.tasks.values()), None)
        if oldest and oldest.get_loop() is not loop and not oldest.get_loop().is_running():
            raise Error("async actions are in progress on another event loop: "
                        "go on with the kind of run that began them")

    def wait(self, seconds: float) -> None:
        if self.tasks and self._runner and not running_loop():
            self._own_loop().run_until_complete(asyncio.wait(self.tasks.values(), timeout=seconds))

    def close(self) -> None:
        while self.tasks:
            _, task = self.tasks.popitem()
            if not task.get_loop().is_closed():
                task.get_loop().call_soon_threadsafe(task.cancel)
        runner, self._runner = self._runner, None
        if runner and running_loop():
            runner.get_loop().close()  # One thread cannot run two loops.
        elif runner:
            runner.close()

    def _own_loop(self) -> asyncio.AbstractEventLoop:
        self._runner = self._runner or asyncio.Runner(loop_factory=asyncio.new_event_loop)
        return self._runner.get_loop()

    def _conclude(self, action: Action, task: "asyncio.Future[object]", finish: Finish) -> None:
        if self.tasks.get((action.agent, action.id)) is not task:
            return
        del self.tasks[action.agent, action.id]
        try:
            finish(action, task.result())
        except asyncio.CancelledError:
            finish(action, Outcome(failure="the action's task was cancelled"))
        except (KeyboardInterrupt, SystemExit):  # The loop has raised it already.
            finish(action, Outcome(failure="the run was interrupted"))
        except Exception as error:
            finish(action, Outcome(failure=self._explain(error)))
