"""Ctrl-C during a run.

Python raises KeyboardInterrupt in whatever code is running, which in a busy world is most likely
a callback, whose step would then fail. So the first Ctrl-C only stops the run, and is raised
afterwards. A callback is cut short if it is still going a moment later.
"""

import _signal  # type: ignore[import]  # `signal` wraps it, and takes longer than a short run.
import _thread
import signal
import threading
from collections.abc import Callable

GRACE_SECONDS = 0.25


class DeferredCtrlC:
    def __init__(self, stop: Callable[[], None]) -> None:
        self._stop = stop
        self._is_installed = False
        self.was_pressed = False

    def __enter__(self) -> "DeferredCtrlC":
        if (_signal.getsignal(_signal.SIGINT) is signal.default_int_handler
                and threading.current_thread() is threading.main_thread()):
            self._is_installed = True
            _signal.signal(_signal.SIGINT, self._handle)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._is_installed:
            self._is_installed = False
            if hasattr(self, "_helper_is_gone"):
                self._has_ended.release()
                self._helper_is_gone.acquire()
            if _signal.getsignal(_signal.SIGINT) == self._handle:
                _signal.signal(_signal.SIGINT, signal.default_int_handler)
        if self.was_pressed and kind is not KeyboardInterrupt:
            raise KeyboardInterrupt

    def _handle(self, *_: object) -> None:
        was_pressed, self.was_pressed = self.was_pressed, True
        if not self._is_installed:
            return
        if was_pressed:
            raise KeyboardInterrupt
        self._stop()
        # Not `threading`, whose locks the interrupted code may hold.
        self._has_ended, self._helper_is_gone = _held_lock(), _held_lock()
        _thread.start_new_thread(self._insist, (threading.get_ident(),))

    def _insist(self, thread: int) -> None:
        if not self._has_ended.acquire(timeout=GRACE_SECONDS):
            signal.pthread_kill(thread, signal.SIGINT)
        self._helper_is_gone.release()


def _held_lock() -> _thread.LockType:
    lock = _thread.allocate_lock()
    lock.acquire()
    return lock
