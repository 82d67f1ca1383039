"""The node that ranks what outside tools gave among the course's passages, and settles where they disagree."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from agents.teaching import Dispute, Source
from courses.models import Course
from domain.authority import Authority
from domain.claims import Statement, compare, read, shared_topic, with_subjects
from domain.prose import sentences
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.consulting import Consulted
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.understanding import Question

PASSAGES_BESIDE_TOOLS = 3


def add_findings(
    consulted: Consulted, question: Question, turn: Turn, step: Step, material: Material | None = None
) -> Material:
    """At equal authority the course's own passage leads."""
    course, material = turn.enrolment.course, material or Material()
    kept = material.sources[: len(material.prerequisites) + PASSAGES_BESIDE_TOOLS]
    documents = course.documents.filter(pk__in=[source.citation.document_id for source in kept])
    weights = {pk: Authority(authority).weight for pk, authority in documents.values_list("pk", "authority")}
    ranked = [(weights.get(source.citation.document_id, 0), source) for source in kept]
    for finding in consulted.findings:
        weight = finding.authority.weight
        place = max((place + 1 for place, (other, _) in enumerate(ranked) if other >= weight), default=0)
        heading = f"{finding.citation.source}: {finding.citation.title}"
        ranked.insert(max(place, len(material.prerequisites)), (weight, Source(heading, finding.citation)))

    sources, conflicts = [source for _, source in ranked], 0
    by_authority = sorted(range(len(ranked)), key=lambda at: (-ranked[at][0], sources[at].citation.is_from_a_tool))
    for rank, leading in enumerate(by_authority):
        for other in by_authority[rank + 1 :]:
            if sources[leading].citation.is_from_a_tool or sources[other].citation.is_from_a_tool:
                for claim, other_claim in list(_clashes(sources[leading], sources[other], course)):
                    dispute = Dispute(claim, sources[other].citation, other_claim)
                    sources[leading] = replace(sources[leading], disputes=(*sources[leading].disputes, dispute))
                    sources[other] = replace(sources[other], overruled=(*sources[other].overruled, other_claim))
                    conflicts += 1
    step.decision = f"conflicts: {conflicts}"
    standing = [source for source in sources if any(map(str.isalnum, source.text))]
    return replace(material, sources=standing, query=material.query or question.query)


def _clashes(leading: Source, other: Source, course: Course) -> Iterator[tuple[str, str]]:
    seen = set()
    for (sentence, ours), (other_sentence, theirs) in product(_claims(leading), _claims(other)):
        is_alike = other_sentence not in seen and shared_topic(ours, theirs) >= course.conflict_similarity
        if is_alike and compare(ours, theirs).contradiction >= course.conflict_contradiction:
            seen.add(other_sentence)
            yield sentence, other_sentence


def _claims(source: Source) -> list[tuple[str, Statement]]:
    stated = (sentence.strip() for sentence in sentences(source.text) if not sentence.rstrip().endswith("?"))
    return [(sentence, read(clause)) for sentence, clause in with_subjects(filter(None, stated))]
