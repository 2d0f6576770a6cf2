"""How a pool's processes stop. Ctrl-C reaches them all: a worker drops its tasks, and its parent alone reports it."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_working = _stopped = False


def start() -> None:
    """Set a worker up, so that it also does not outlive a parent that is killed."""
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, _stop)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def run(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    """Do a task. Only here may Ctrl-C raise, since a result that is half sent would hang the parent."""
    global _working
    try:
        _working = True
        if _stopped:
            raise KeyboardInterrupt
        return function(*arguments, **keywords)
    finally:
        _working = False


def _stop(*_: object) -> None:
    global _working, _stopped
    was_working, _working, _stopped = _working, False, True
    if was_working:
        raise KeyboardInterrupt


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """Hold Ctrl-C back until the end, and in a process started meanwhile, until its `start`. Windows cannot."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def ctrl_c_ignored() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
