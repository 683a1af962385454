"""Drives a native world: in a blocking run, in an event loop, or a step at a time."""

import select
import sys
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from tenet import _native
from tenet.actions import Action, explain
from tenet.ctrl_c import DeferredCtrlC
from tenet.durations import Duration, microseconds
from tenet.records import Diagnostic, Ending, Error

if TYPE_CHECKING:
    from tenet.coroutines import Coroutines

# For how many microseconds the agents run before Python has a turn: for signals, or for tasks.
SIGNALS_WAIT = 20_000
TASKS_WAIT = 2_000

ENDINGS = {ending.value: ending for ending in Ending}


class Driver:
    """As a context, it keeps other runs and other threads out of the world."""

    def __init__(self, native: _native.World) -> None:
        self.native = native
        self.coroutines: "Coroutines | None" = None
        self.last_exception: BaseException | None = None
        self.is_running = False
        self.is_pausing = False
        self._is_interrupt_wanted = False
        self._has_printed = False

    def __enter__(self) -> None:
        self.native.claim()
        if self.is_running:
            self.native.release()
            raise Error("the world is running, and this must wait until the run has returned")
        self.is_running = True

    def __exit__(self, *_: object) -> None:
        self.is_running = self.is_pausing = False
        self.native.close_bell()
        self.native.release()

    def step(self) -> bool:
        with self:
            has_worked = self.native.step()
            self._flush()
            if self.coroutines:
                self.coroutines.take_turn()
            return has_worked

    def run(self, limit: Duration | None) -> Ending:
        with DeferredCtrlC(self.native.interrupt) as ctrl_c, self:
            until = self._deadline(limit)
            while not ctrl_c.was_pressed:
                ending, seconds = self._poll(until, TASKS_WAIT if self.coroutines else SIGNALS_WAIT)
                if ending:
                    if self.coroutines:
                        self.coroutines.take_turn()  # For those that have just been cancelled.
                    return ending
                self._pause(seconds)
            return Ending.INTERRUPTED

    async def run_async(self, limit: Duration | None) -> Ending:
        import asyncio

        from tenet.coroutines import until_readable
        with self:
            if self.coroutines:
                self.coroutines.require_loop(asyncio.get_running_loop())
            until = self._deadline(limit)
            while True:
                ending, seconds = self._poll(until, TASKS_WAIT)
                await until_readable(self.native.open_bell(), seconds)
                if ending:
                    return ending

    def interrupt(self) -> None:
        self._is_interrupt_wanted = True
        self.native.interrupt()

    def start(self, action: Action, work: Awaitable[object],
              finish: Callable[[Action, object], None] | None = None) -> None:
        from tenet.coroutines import Coroutines
        self.coroutines = self.coroutines or Coroutines(self.explain)
        self.coroutines.start(action, work, finish or self.native.finish)

    def explain(self, error: BaseException) -> str:
        self.last_exception = error
        return explain(error)

    def print_output(self, agent: str, text: str, formatted: str) -> None:
        self._has_printed = True
        print(formatted, end="")

    def print_diagnostic(self, diagnostic: Diagnostic) -> None:
        self._flush()
        print(diagnostic.text, end="", file=sys.stderr)

    def _deadline(self, limit: Duration | None) -> int | None:
        return None if limit is None else self.native.elapsed() + microseconds(limit)

    def _poll(self, until: int | None, budget: int) -> tuple[Ending | None, float]:
        self.is_pausing = False
        code, pause = self.native.poll(until, budget)
        self.is_pausing = pause > 0
        self._flush()
        ending = ENDINGS.get(code)
        if ending is Ending.INTERRUPTED:
            # Ctrl-C and exceptions interrupt too, and may have ended an earlier run without it.
            if not self._is_interrupt_wanted:
                return None, 0
            self._is_interrupt_wanted = False
        return ending, pause / 1e6

    def _pause(self, seconds: float) -> None:
        if self.coroutines and self.coroutines.pause(self.native.open_bell(), seconds):
            return
        if seconds >= 0.001:  # `poll` counts whole milliseconds.
            watcher = select.poll()
            watcher.register(self.native.open_bell(), select.POLLIN)
            watcher.poll(int(seconds * 1000))
        elif seconds > 0:
            time.sleep(seconds)

    def _flush(self) -> None:
        if self._has_printed:
            self._has_printed = False
            print(end="", flush=True)
