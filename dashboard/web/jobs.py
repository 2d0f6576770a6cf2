"""Runs a page's long work in the background, so that it goes on when the user leaves and survives a reload."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from replay.parallel.runs import Progress

T = TypeVar("T")

_KEPT_MAX = 4  # Answers of each kind.
_TICK_SECONDS = 0.25

_jobs: dict[str, list["_Job"]] = {}
_listing = threading.Lock()


class _StoppedError(Exception):
    pass


class _Job(threading.Thread):
    def __init__(self, inputs: object, work: Callable[[Progress], object]) -> None:
        super().__init__(daemon=True)
        self.inputs, self._work = inputs, work
        self.done, self.total, self.stopped = 0, 0, False
        self.answer: object = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.answer = self._work(self._advance)
        except Exception as error:  # The page raises it again.
            self.error = error

    def stop(self) -> None:
        self.stopped = self.stopped or self.is_alive()

    def _advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        if self.stopped:
            raise _StoppedError


def answer_for(kind: str, inputs: object, work: Callable[[Progress], T], *, wanted: bool | None = None) -> T | None:
    """The answer for these inputs, once it is ready. `work` runs in a thread of its own.

    wanted: For work that waits to be asked for, and can be stopped, whether it is asked for now.
    """
    # The bar has its place in every run. Otherwise what follows would move, and an open popover there would close.
    place = st.empty()
    job = _job_for(kind, inputs, work, start=wanted is not False)
    if not job:
        return None
    job.join(_TICK_SECONDS)
    if job.is_alive():
        _wait(job, kind, place, stoppable=wanted is not None)
    if job.stopped:
        st.rerun()
    if job.error:
        job.stopped = True  # So that it is tried again.
        raise job.error
    return cast("T", job.answer)


def _job_for(kind: str, inputs: object, work: Callable[[Progress], Any], *, start: bool) -> _Job | None:
    with _listing:
        jobs = _jobs[kind] = [job for job in _jobs.get(kind, []) if not job.stopped]
        job = next((job for job in jobs if job.inputs == inputs), None)
        if not job and start:
            jobs.append(job := _Job(inputs, work))
            job.start()
            for old in jobs[:-_KEPT_MAX]:
                if not old.is_alive():
                    jobs.remove(old)
    if (last := st.session_state.get(f"job-{kind}")) and last is not job:
        last.stop()  # The user has asked something else since.
    st.session_state[f"job-{kind}"] = job
    return job


def _wait(job: _Job, kind: str, place: DeltaGenerator, *, stoppable: bool) -> None:
    with place.container(horizontal=True, vertical_alignment="bottom"):
        bar = st.progress(0.0)
        if stoppable:
            st.button("Stop", key=f"stop-{kind}", icon=":material/stop:", on_click=job.stop)
    while job.is_alive():
        bar.progress(job.done / (job.total or 1), f"{job.done:,} of {job.total:,} matches" if job.total else "Starting")
        job.join(_TICK_SECONDS)
    place.empty()
