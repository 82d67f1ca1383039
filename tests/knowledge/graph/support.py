from courses.access import EVERYONE, student_clearance
from domain.vocabulary import Language
from knowledge.graph import explore, visible_concepts
from knowledge.ingest import ingest_file
from tests.knowledge.material import write

MARGINS = """# Notes

A variable cost is a cost that rises with every unit made.

## Contribution margin

The contribution margin is the selling price minus the variable cost.

## Break-even point

The break-even point is the level of sales at which the contribution margin is equal to everything else.
"""


def teach(course, folder, text=MARGINS, name="notes.md", audience=EVERYONE):
    return ingest_file(course, write(folder / name, text), None, audience=audience).document


def names(course, clearance=None):
    return {concept.name for concept in visible_concepts(clearance or student_clearance(course))}


def edges(course):
    return {(edge.source.name, edge.relation, edge.target.name) for edge in course.edges.filter(removed=False)}


def explored(course, question, clearance=None):
    return explore(clearance or student_clearance(course), question, Language(course.language), None, "")
