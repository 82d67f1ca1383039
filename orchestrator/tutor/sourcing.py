"""Nodes that settle which source an answer follows, and say where it came from."""

from dataclasses import replace

from agents.synthesis import Bibliography
from agents.teaching import Dispute, Source
from agents.translator import Detection
from courses.access import clearance_of
from domain.citations import Citation
from knowledge.citing import citables
from knowledge.conflicts import disagreements
from knowledge.terms import terms_of
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.computing import Computed
from orchestrator.tutor.gathering import Material, Searcher
from orchestrator.tutor.teaching import stylist_of
from orchestrator.tutor.understanding import Question

DISPUTES_TO_MENTION = 3


def weigh_sources(material: Material, turn: Turn, step: Step) -> Material:
    """Where two sources conflict, the leading one comes first and the other loses its claim."""
    order = [source.citation.passage_id for source in material.sources]
    if not order:
        return material
    clearance = clearance_of(turn.enrolment)
    conflicts = disagreements(clearance, order, material.bloom)
    found = citables(clearance, {*order, *(side.passage_id for c in conflicts for side in (c.leading, c.other))})
    sources = {pk: Source(citable.heading, citable.citation) for pk, citable in found.items()}
    for conflict in conflicts:
        leading, other = conflict.leading.passage_id, conflict.other.passage_id
        if leading == other or not {leading, other} <= sources.keys():
            continue
        dispute = Dispute(conflict.leading.claim, sources[other].citation, conflict.other.claim)
        sources[leading] = replace(sources[leading], disputes=(*sources[leading].disputes, dispute))
        sources[other] = replace(sources[other], overruled=(*sources[other].overruled, conflict.other.claim))
        if other in order:
            order.insert(order.index(other), leading)
    step.decision = f"conflicts: {len(conflicts)}"
    kept = [sources[pk] for pk in dict.fromkeys(order) if pk in sources]
    return replace(material, sources=[source for source in kept if any(map(str.isalnum, source.text))])


def add_passage_on_error(
    computed: Computed, material: Material, detection: Detection, turn: Turn, step: Step
) -> Material:
    """A program's error says more about what to read than its source did."""
    if not computed.error_name:
        return material
    clearance = clearance_of(turn.enrolment)
    hits = Searcher(clearance, detection.language).find(computed.error_name).hits
    naming_it = citables(clearance, [hit.passage_id for hit in hits if computed.error_name in hit.text][:1])
    found = Material([Source(each.heading, each.citation) for each in naming_it.values()], bloom=material.bloom)
    first = weigh_sources(found, turn, step).sources
    step.decision = f"passages: {len(first)}"
    known = {source.citation.passage_id for source in first}
    return replace(material, sources=[*first, *(s for s in material.sources if s.citation.passage_id not in known)])


def add_references(answer: Answer, question: Question, material: Material, detection: Detection, turn: Turn) -> Answer:
    """Mark the quotations, and mention the other side of whatever is disputed in the cited passages."""
    bibliography = Bibliography(stylist_of(turn, detection), answer.citations)
    paragraphs = [bibliography.mark_quotation(paragraph, material.sources) for paragraph in answer.paragraphs]
    cited = [source for source in material.sources if bibliography.holds(source.citation)]
    disputes = [(source.citation, dispute) for source in cited for dispute in source.disputes]
    paragraphs += [bibliography.disagreement(*disputed) for disputed in _pertinent(disputes, question, detection)]
    return replace(answer, paragraphs=paragraphs, citations=bibliography.citations)


def _pertinent(
    disputes: list[tuple[Citation, Dispute]], question: Question, detection: Detection
) -> list[tuple[Citation, Dispute]]:
    """Those that share most with the question: all of them, if it singles none out."""
    asked = terms_of(f"{question.text} {question.query}", detection.language)
    shares = [len(asked & terms_of(dispute.claim, detection.language)) for _, dispute in disputes]
    return [each for each, share in zip(disputes, shares, strict=True) if share == max(shares)][:DISPUTES_TO_MENTION]
