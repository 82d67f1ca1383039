from agents.quizmaster import from_definition
from courses.access import EVERYONE, clearance_of
from knowledge.graph import build_graph
from knowledge.ingest import ingest_file
from learners.items import map_items, refresh_items, usable_items

COSTS = """# Costs

## Fixed costs

A fixed cost is a cost whose total stays the same however much the business produces. Rent, insurance and a
manager's salary are typical fixed costs.

## Variable costs

A variable cost is a cost whose total rises and falls in proportion to output. Flour is a typical variable cost.

## Mixed costs

A mixed cost is a cost with a standing charge and a price for each unit. Electricity is a typical mixed cost.
"""


def teach(course, folder, text=COSTS, name="costs.md", audience=EVERYONE):
    (folder / name).write_text(text, encoding="utf-8")
    ingest_file(course, folder / name, None, audience=audience)


def study(course):
    build_graph(course, None)
    refresh_items(course, from_definition)
    map_items(course, None)


def offered(enrolment, source=None):
    return [item for item in usable_items(clearance_of(enrolment)) if source in (None, item.source)]
