import json
from dataclasses import replace

from domain.paths import (
    Candidate,
    Cause,
    ConceptState,
    Difficulty,
    Format,
    Grasp,
    Groundwork,
    Learner,
    Resource,
    Why,
    Wish,
)

NAMES = [
    f"{kind} {thing}"
    for thing in ("cost behaviour", "overhead allocation", "contribution margin", "budget variance")
    for kind in ("fixed", "variable", "marginal", "standard", "absorbed")
]


def groundwork(count=4, **changes):
    """A chain of weak concepts, each with one resource of ten minutes, after one that is mastered."""
    concepts = {0: ConceptState(0, "bookkeeping", True, (), Grasp.MASTERED, 0.9)}
    concepts |= {
        pk: ConceptState(pk, name, True, (pk - 1,), Grasp.WEAK, 0.1 + pk / 100)
        for pk, name in enumerate(NAMES[:count], 1)
    }
    candidates = tuple(candidate(pk, name) for pk, name in enumerate(NAMES[:count], 1))
    return replace(Groundwork(Learner(concepts, usual_minutes=10), Wish(), candidates), **changes)


def candidate(pk, name):
    title = f"Unit {pk}: Understanding {name}"
    resource = Resource(f"r{pk}", pk, None, (2 * pk, 2 * pk + 1), title, Format.TEXT, (pk,), 10, Difficulty(pk, 2), pk)
    return Candidate(resource, (Cause(Why.WEAK, name),), 0.3)


def proposal(*numbers, reason="This will make the idea much clearer for you.", whole="This path firms up your basics."):
    return {"steps": [{"number": number, "reason": reason} for number in numbers], "reason": whole}


def schema_of(request):
    return request["response_format"]["json_schema"]["name"]


def agents(first, *orders, summary="", revisions=("Put the easier one first.",)):
    """A script in which the planner proposes `first`, and then each of the `orders`."""
    later = iter(orders)

    def answer(request):
        if (schema := schema_of(request)) == "Proposal":
            return first if isinstance(first, str) else json.dumps(first)
        if schema == "Revised":
            return json.dumps({"order": next(later)})
        return json.dumps({"summary": summary, "preferences": "", "revisions": revisions})

    return answer
