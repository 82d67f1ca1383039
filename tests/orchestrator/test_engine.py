import json
import threading

import pytest

from orchestrator.engine import Flow, InvalidFlow, Node, NodeTimeout, Parallel, Runner, Step, Switch
from storage.leases import LeaseLost


def run(nodes, heartbeat=lambda: None, on_error=None, **inputs):
    types = {name: type(value) for name, value in inputs.items()}
    runner = Runner(Flow(name="test", nodes=nodes, inputs=types, on_error=on_error), heartbeat)
    return runner.run(**inputs), runner.trace


def double(number: int) -> int:
    return number * 2


def fail() -> int:
    raise ValueError("a student's words")


def name_error(error: Exception) -> str:
    return type(error).__name__


def test_a_run_records_each_nodes_input_output_tokens_and_error():
    def spend(doubled: int, step: Step) -> int:
        step.usage.calls, step.usage.input_tokens, step.usage.output_tokens = 1, 30, 7
        return doubled + 1

    _, trace = run(
        {
            "double": Node(double, gives="doubled", then="spend"),
            "spend": Node(spend, then="fail"),
            "fail": Node(fail, on_error="recover"),
            "recover": Node(name_error),
        },
        number=4,
    )

    assert json.loads(trace.contents()) == [
        {"inputs": {}, "output": {"number": 4}, "error": ""},
        {"inputs": {"number": 0}, "output": 8, "error": ""},
        {"inputs": {"doubled": 1}, "output": 9, "error": ""},
        {"inputs": {}, "output": None, "error": "a student's words"},
        {"inputs": {}, "output": "ValueError", "error": ""},
    ]
    assert [(step["input_tokens"], step["error"]) for step in trace.metadata()[2:4]] == [(30, ""), (0, "ValueError")]
    assert all(step.duration_ms > 0 for step in trace.steps[1:])
    assert "student" not in str(trace.metadata())


@pytest.mark.parametrize(("number", "expected"), [(2, 4), (3, None)])
def test_a_switch_follows_one_case(number, expected):
    def parity(number: int) -> str:
        return "odd" if number % 2 else "even"

    nodes = {"parity": Switch(parity, cases={"even": "double", "odd": None}), "double": Node(double, gives="result")}

    assert run(nodes, number=number)[0].get("result") == expected


def test_picked_branches_run_side_by_side_and_join():
    both = threading.Barrier(2, timeout=10)

    def meet() -> int:
        return both.wait()

    def add(left: int, right: int, unused: int | None = None) -> str:
        return f"{left + right} {unused}"

    values, _ = run(
        {
            "fork": Parallel(lambda: ["left", "right"], branches=("left", "right", "unused"), then="add"),
            **{name: Node(meet, gives=name) for name in ("left", "right", "unused")},
            "add": Node(add, gives="sum"),
        }
    )

    assert values["sum"] == "1 None"


@pytest.mark.parametrize("order", [["fail", "double"], ["double", "fail"]])
def test_a_failed_branch_takes_the_forks_error_branch_after_the_others_end(order):
    nodes = {
        "fork": Parallel(lambda: order, branches=tuple(order), on_error="recover"),
        "fail": Node(fail),
        "double": Node(double, gives="doubled"),
        "recover": Node(name_error, gives="cause"),
    }

    values, _ = run(nodes, number=1)

    assert (values["doubled"], values["cause"]) == (2, "ValueError")


@pytest.mark.parametrize(("retry_on", "tries"), [((ValueError,), [1, 2, 3]), ((KeyError,), [1])])
def test_a_node_is_retried_only_for_the_errors_that_it_names(retry_on, tries):
    nodes = {"fail": Node(fail, retries=2, retry_on=retry_on), "recover": Node(name_error)}

    _, trace = run(nodes, on_error="recover")

    assert [step.try_number for step in trace.steps if step.node == "fail"] == tries
    assert trace.steps[-1].node == "recover"


def test_a_slow_node_is_left_behind_and_told_to_stop():
    release, stopped = threading.Event(), threading.Event()

    def hang(step: Step) -> None:
        release.wait(10)
        with pytest.raises(NodeTimeout):
            step.stop_if_abandoned()
        stopped.set()

    values, _ = run({"hang": Node(hang, timeout=0.05, on_error="recover"), "recover": Node(name_error, gives="cause")})
    release.set()

    assert values["cause"] == "NodeTimeout"
    assert stopped.wait(10)


def test_a_lost_lease_ends_the_run_past_retries_and_error_branches():
    calls = []

    def heartbeat():
        calls.append("heartbeat")
        raise LeaseLost

    nodes = {
        "slow": Node(double, timeout=5, retries=3, on_error="recover"),
        "recover": Node(lambda: calls.append("recover")),
    }

    with pytest.raises(LeaseLost):
        run(nodes, heartbeat, on_error="recover", number=1)
    assert calls == ["heartbeat"]


def test_an_error_with_no_branch_is_raised():
    with pytest.raises(ValueError, match="words"):
        run({"fail": Node(fail)})


@pytest.mark.parametrize(
    ("nodes", "inputs", "complaint"),
    [
        ({"a": Node(fail, then="b")}, {}, "'b', which is not a node"),
        ({"a": Node(fail), "b": Node(fail)}, {}, "no edge leads to b"),
        ({"a": Node(double)}, {}, "needs 'number', which nothing gives"),
        ({"a": Node(double)}, {"number": str}, "needs 'number' as <class 'int'>"),
        ({"a": Node(fail, gives="x", on_error="b"), "b": Node(name_error, gives="x")}, {}, "b gives 'x' as"),
    ],
)
def test_a_miswired_flow_is_refused_when_declared(nodes, inputs, complaint):
    with pytest.raises(InvalidFlow, match=complaint):
        Flow(name="test", nodes=nodes, inputs=inputs)
