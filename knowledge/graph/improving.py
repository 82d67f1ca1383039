"""Letting a chat model add to the graph. Code checks every claim against the passage before it is kept."""

from collections import defaultdict

from django.db import transaction

from courses.models import Course
from domain.concepts import Proposal, ProposedConcept, ProposedEdge, Surveyor
from domain.text import words
from inference.embedding import Embedder
from inference.errors import ContentFiltered, EmptyAnswer, MalformedAnswer, ModelError
from knowledge.graph.building import Checkpoint, build_graph
from knowledge.graph.lexicon import lexicon
from knowledge.graph.loading import PROPOSALS, digest_of, load_texts
from knowledge.graph.material import Text
from knowledge.graph.phrases import Matcher, key_of, parse
from knowledge.models import Mention

_SHORTEST_QUOTE = 4  # words
_LONGEST_NAME = 6
_SHORTEST_PASSAGE = 12
_MOST_PROPOSALS = 8


def improve_graph(
    course: Course, embedder: Embedder | None, ask: Surveyor, budget: int, checkpoint: Checkpoint = lambda: None
) -> int:
    """Ask about the most useful passages that are new to the model. Returns the calls made; a failure ends the run."""
    build_graph(course, embedder, checkpoint)
    calls = 0
    for text, known in _unasked(course)[: max(budget, 0)]:
        checkpoint()
        calls += 1
        try:
            proposal = checked(ask(text.text, known), text)
        except (ContentFiltered, EmptyAnswer, MalformedAnswer):
            proposal = Proposal()  # the same text would fail again, and hold up all the others
        except ModelError:
            break
        with transaction.atomic():
            checkpoint()
            found = PROPOSALS.dump_python(proposal, mode="json")
            course.surveys.get_or_create(digest=digest_of(text.text), defaults={"proposal": found})
    build_graph(course, embedder, checkpoint)
    return calls


def checked(proposal: Proposal, text: Text) -> Proposal:
    """What quotes the passage, and names in that quote what it speaks of."""

    def holds(claim: ProposedConcept | ProposedEdge, *names: str) -> bool:
        quote = words(claim.quote)
        quoted = len(quote) >= _SHORTEST_QUOTE and f" {' '.join(quote)} " in f" {' '.join(words(text.text))} "
        return quoted and all(_is_named(name, claim.quote, text) for name in names)

    concepts = [concept for concept in proposal.concepts[:_MOST_PROPOSALS] if holds(concept, concept.name)]
    edges = [edge for edge in proposal.edges[:_MOST_PROPOSALS] if holds(edge, edge.source, edge.target)]
    return Proposal(
        [ProposedConcept(_tidy(concept.name, text), _printable(concept.quote)) for concept in concepts],
        [
            ProposedEdge(_tidy(edge.source, text), edge.relation, _tidy(edge.target, text), _printable(edge.quote))
            for edge in edges
        ],
    )


def _is_named(name: str, quote: str, text: Text) -> bool:
    parsed = parse(_tidy(name, text), text.language)
    content = [word for word in parsed.words if word.tag == "n" and word.stem not in lexicon(text.language).empty]
    if not content or len(parsed.words) > _LONGEST_NAME or len(parsed.text) > 80 or parsed.tags[0] == "g":
        return False
    return any(Matcher({parsed.key(): True}).every(parse(quote, text.language)))


def _tidy(name: str, text: Text) -> str:
    """Its words alone, without a leading article."""
    kept = [word for word in parse(name, text.language).words if word.text[0].isalnum()]
    return " ".join(word.text for word in kept[bool(kept) and not key_of(kept[0].text, text.language) :])


def _printable(quote: str) -> str:
    return "".join(filter(str.isprintable, " ".join(quote.split())))


def _unasked(course: Course) -> list[tuple[Text, list[str]]]:
    """Passages that students see come first, and among them those that define or join the most central concepts."""
    known: dict[int, list[str]] = defaultdict(list)
    worth: dict[int, float] = defaultdict(float)
    mentions = Mention.objects.filter(concept__course=course, concept__hidden=False).order_by("-concept__centrality")
    for passage, name, centrality, defines in mentions.values_list(
        "passage", "concept__name", "concept__centrality", "defines"
    ):
        if len(known[passage]) < _MOST_PROPOSALS:
            known[passage].append(name)
            worth[passage] += centrality * (3 if defines else 1)
    asked = set(course.surveys.values_list("digest", flat=True))
    unasked: dict[str, tuple[Text, list[str]]] = {}
    for text in sorted(load_texts(course), key=lambda text: (text.closed, -worth[text.id])):
        if text.on_subject and len(text.text.split()) >= _SHORTEST_PASSAGE and digest_of(text.text) not in asked:
            unasked.setdefault(digest_of(text.text), (text, known[text.id]))
    return list(unasked.values())
