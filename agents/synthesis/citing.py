"""Attaching citations to an answer. A model's own never count."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agents.synthesis.claims import ClaimChecker
from agents.synthesis.references import WORDING, Stylist, in_markdown
from agents.teaching import Dispute, Source
from domain.citations import Citation, Style
from domain.markdown import escape, quote
from domain.prose import Verbatim, edit_sentences

_ENDING = re.compile(r"[.!…]?[*_]{0,3}\s{0,20}$")


class Bibliography:
    """The places that one answer cites, numbered as they first come up, so that a paragraph never changes later."""

    def __init__(self, stylist: Stylist, citations: Sequence[Citation] = ()) -> None:
        self._stylist = stylist
        self.citations = [stylist.styled(citation, number) for number, citation in enumerate(citations, start=1)]

    def mark_claims(self, paragraph: str, checker: ClaimChecker) -> str:
        """The paragraph, with a marker on each sentence that a passage supports."""
        verbatim = Verbatim(paragraph)

        def marked(sentences: list[str], line: str) -> list[str]:
            claims = [None if line.startswith("#") else checker.check(verbatim.restore(text)) for text in sentences]
            markers = [self._cite(c.source.citation, c.text) if c and c.source else "" for c in claims]
            if self._stylist.style is Style.APA:  # its markers are long, so a run of sentences shares one
                markers = [
                    "" if markers[place + 1 : place + 2] == [marker] else marker for place, marker in enumerate(markers)
                ]
            return [_with_marker(text, marker) for text, marker in zip(sentences, markers, strict=True)]

        return verbatim.restore(edit_sentences(verbatim.prose, marked))

    def mark_quotation(self, paragraph: str, sources: Sequence[Source]) -> str:
        """A quoted passage is its own evidence. Its marker goes on its heading."""
        heading, _, body = paragraph.partition("\n>\n")
        quoted = next((source for source in sources if body == quote(source.text)), None)
        return f"{heading}{self._cite(quoted.citation)}\n>\n{body}" if quoted else paragraph

    def mark_reading(self, name: str, citation: Citation) -> str:
        return f"{name}{self._cite(citation)}"

    def disagreement(self, leading: Citation, dispute: Dispute) -> str:
        names = [citation.title for citation in (leading, dispute.other)]
        if names[0] == names[1]:
            names = [f"{side.source} ({side.locator})".removesuffix(" ()") for side in (leading, dispute.other)]
        return WORDING.phrase(
            "disagreement",
            self._stylist.language,
            leading=f"*{escape(names[0])}*",
            leading_claim=escape(dispute.claim.rstrip(".")),
            leading_marker=f"{self._cite(leading, dispute.claim)}.",
            other=f"*{escape(names[1])}*",
            other_claim=escape(dispute.other_claim.rstrip(".")),
            other_marker=f"{self._cite(dispute.other, dispute.other_claim)}.",
        )

    def holds(self, citation: Citation) -> bool:
        return any(_place(cited) == _place(citation) and citation.excerpt in cited.excerpt for cited in self.citations)

    def _cite(self, citation: Citation, claim: str = "") -> str:
        same = [number for number, cited in enumerate(self.citations) if _place(cited) == _place(citation)]
        if not same:
            same = [len(self.citations)]
            self.citations.append(self._stylist.styled(citation, len(self.citations) + 1))
        number = next((number for number in same if citation.excerpt in self.citations[number].excerpt), same[0])
        cited = self.citations[number]
        excerpt = cited.excerpt if citation.excerpt in cited.excerpt else f"{cited.excerpt}\n\n{citation.excerpt}"
        self.citations[number] = replace(cited, excerpt=excerpt, claims=(*cited.claims, *filter(None, [claim])))
        return in_markdown(cited)


def without_markers(reply: str, citations: Sequence[Citation]) -> str:
    """What a model is shown of an earlier answer, since it would copy them. Code keeps its brackets."""
    markers = [in_markdown(citation) for citation in citations if citation.marker]
    verbatim = Verbatim(reply)
    return verbatim.restore(re.sub("|".join(map(re.escape, markers)), "", verbatim.prose)) if markers else reply


def _place(citation: Citation) -> tuple[int, str]:
    return citation.document_id, citation.locator


def _with_marker(sentence: str, marker: str) -> str:
    return _ENDING.sub(lambda ending: marker + ending[0], sentence, count=1)
