"""Running a flow."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import partial
from typing import Any

from inference.errors import ModelError, ModelUnavailable
from moodle_client.errors import MoodleError
from orchestrator.engine.graph import BaseNode, Flow, Node, Parallel, Switch
from orchestrator.engine.trace import NodeTimeout, Step, Trace
from storage.connections import release_connection, work_then_release
from storage.leases import LeaseLost

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.25
MOMENT_SECONDS = 0.3

# Threads start only on demand. Branches wait on nodes in this same pool, so a tight bound could deadlock.
_threads = ThreadPoolExecutor(max_workers=4096, thread_name_prefix="node")


class Runner:
    """One run of a flow.

    `heartbeat` is called before each node and while the run waits, and ends it by raising `LeaseLost`.
    `on_slow` is given the name of each node with a timeout that takes more than a moment.
    """

    def __init__(
        self,
        flow: Flow,
        heartbeat: Callable[[], None] = lambda: None,
        on_slow: Callable[[str], None] = lambda node: None,
    ) -> None:
        self.flow = flow
        self.trace = Trace()
        self._heartbeat = heartbeat
        self._on_slow = on_slow
        self._values: dict[str, Any] = {}
        self._givers: dict[str, int] = {}
        self._lock = threading.Lock()
        self._began = time.perf_counter()

    @property
    def values(self) -> Mapping[str, Any]:
        """What has been given so far."""
        return self._values

    def run(self, **values: Any) -> Mapping[str, Any]:
        """Take the flow's inputs and tools, and return them with everything that its nodes gave."""
        self._values.update(values)
        start = self._new_step("start")
        start.output = {name: values[name] for name in self.flow.inputs}
        self._givers.update(dict.fromkeys(self.flow.inputs, start.number))
        try:
            self._follow(self.flow.start)
        except Exception as error:
            if isinstance(error, LeaseLost) or self.flow.on_error is None:
                raise
            self._follow(self.flow.on_error, error)
        return self._values

    def _follow(self, name: str | None, error: Exception | None = None) -> None:
        while name is not None:
            node = self.flow.nodes[name]
            try:
                name = self._next(node, self._run_with_retries(name, node, error))
            except Exception as failure:
                if isinstance(failure, LeaseLost) or node.on_error is None:
                    raise
                name, error = node.on_error, failure

    def _next(self, node: BaseNode, step: Step) -> str | None:
        output: Any = step.output
        if isinstance(node, Switch):
            step.decision = str(output)
            return node.cases[output]
        if isinstance(node, Parallel):
            step.decision = ", ".join(output)
            self._run_side_by_side(output)
            return node.then
        assert isinstance(node, Node)
        if node.gives:
            self._values[node.gives], self._givers[node.gives] = output, step.number
        return node.then

    def _run_side_by_side(self, names: Sequence[str]) -> None:
        branches = [_spawn(partial(self._follow, name)) for name in names[1:]]
        try:
            self._follow(names[0] if names else None)  # this thread takes the first branch itself
        finally:
            self._wait(branches)
        for branch in branches:
            branch.result()

    def _run_with_retries(self, name: str, node: BaseNode, error: Exception | None) -> Step:
        try_number = 1
        while True:
            step = self._new_step(name, try_number)
            try:
                step.output = self._call(node, step, error)
                return step
            except Exception as failure:
                step.error = failure
                self._log(step)
                release_connection()  # it may be what failed, and would fail every later node too
                if isinstance(failure, LeaseLost) or not isinstance(failure, node.retry_on):
                    raise
                if try_number > node.retries:
                    raise
                try_number += 1
            finally:
                step.duration_ms = self._elapsed_ms() - step.started_ms

    def _call(self, node: BaseNode, step: Step, error: Exception | None) -> object:
        self._heartbeat()
        available = {**self._values, "step": step, **({"error": error} if error else {})}
        arguments = {name: available[name] for name in node.signature.parameters if name in available}
        step.inputs = {name: self._givers[name] for name in arguments if name in self._givers}
        if node.timeout is None:
            return node.run(**arguments)
        call = _spawn(partial(node.run, **arguments))
        if not self._wait([call], min(node.timeout, MOMENT_SECONDS)):
            self._on_slow(step.node)
        if not (call.done() or self._wait([call], node.timeout - MOMENT_SECONDS)):
            raise NodeTimeout(f"{step.node} took more than {node.timeout:g} seconds")
        return call.result()

    def _wait(self, futures: Iterable[Future[Any]], timeout: float = math.inf) -> bool:
        deadline = time.monotonic() + timeout
        while (remaining := deadline - time.monotonic()) > 0:
            self._heartbeat()
            release_connection()
            if not wait(futures, min(remaining, HEARTBEAT_SECONDS)).not_done:
                return True
        return False

    def _new_step(self, name: str, try_number: int = 1) -> Step:
        with self._lock:
            step = Step(name, len(self.trace.steps), self._elapsed_ms(), try_number)
            self.trace.steps.append(step)
        return step

    def _elapsed_ms(self) -> float:
        return (time.perf_counter() - self._began) * 1000

    def _log(self, step: Step) -> None:
        if type(step.error) in (ModelUnavailable, LeaseLost):  # having no model is a setting, not a fault
            return
        # Other errors may quote a student, so their text is kept in the encrypted run and out of the log.
        cause = str(step.error) if isinstance(step.error, ModelError | MoodleError | NodeTimeout) else ""
        logger.warning("%s: %s raised %s. %s", self.flow.name, step.node, type(step.error).__name__, cause)


def _spawn(work: Callable[[], Any]) -> Future[Any]:
    released = partial(work_then_release, work)
    return _threads.submit(copy_context().run, released)  # the run may have chosen its own chat model
