"""PDF. A file holds only placed lines, so paragraphs and headings are told from their size and spacing."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from knowledge.readers import ocr
from knowledge.readers.pdf.layout import arranged, as_prose
from knowledge.readers.pdf.lines import BREAK, Line
from knowledge.readers.pdf.pages import open_pdf, scanned_pages, text_pages
from knowledge.readers.source import SourceFile
from knowledge.readers.text import LIST_MARKER, blocks_of
from knowledge.sections import Block, HeadingTrail, Kind, Section
from knowledge.sentences import ends_sentence, sentences

_BROKEN_WORD = re.compile(rf"\b(\w+){BREAK} ?(\w+)")
_PAGE_NUMBER = re.compile(r"(?:page |página |- )?\d{1,4}(?: ?(?:of|de|/) ?\d{1,4}| -)?", re.IGNORECASE)


def read_pdf(source: SourceFile) -> list[Section]:
    with open_pdf(source) as document:
        pages, pictures = text_pages(document, source)
        scans = scanned_pages(document, pictures, source)
    pages = _without_furniture(pages)
    styles: Counter[tuple[float, bool]] = Counter()
    for page in pages:
        for line in page:
            styles[line.size, line.bold] += len(line.text)
    body_size, body_is_bold = styles.most_common(1)[0][0] if styles else (1, False)
    kinds = Counter(line.kind for page in pages for line in page)
    is_typewritten = kinds[Kind.CODE] > 0.9 * kinds.total()
    paragraphs = [_paragraphs(arranged(as_prose(page) if is_typewritten else page)) for page in pages]
    for number, texts in scans.items():
        # OCR sees the page's real text too, and reads it worse: it must find clearly more.
        if sum(map(len, texts)) > 1.5 * sum(len(line.text) for line in pages[number - 1]):
            paragraphs[number - 1] = [
                Line(text, body_size, 0, False) for text in texts if not _PAGE_NUMBER.fullmatch(text)
            ]
    source.notes.omit("Page", [number for number in scans if not paragraphs[number - 1]], ocr.why_unread())
    for page, following in pairwise(paragraphs):
        _finish_sentence(page, following)
    return _sections(paragraphs, body_size, body_is_bold)


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Leave out page numbers, and a running header or footer after its first appearance."""
    edges = [{*page[:1], *page[-1:]} if len(page) > 1 else set() for page in pages]
    repeats = Counter(line for edge in edges for line in edge)
    running = {line for line, count in repeats.items() if count >= max(3, len(pages) / 3)}
    seen: set[Line] = set()
    kept = []
    for page, edge in zip(pages, edges, strict=True):
        furniture = {line for line in edge if line in seen or _PAGE_NUMBER.fullmatch(line.text)}
        kept.append([line for line in page if line not in furniture])
        seen |= edge & running
    return kept


def _paragraphs(lines: list[Line]) -> list[Line]:
    """Join the lines that only wrap."""
    if not lines:
        return []
    drops = Counter(round(above.baseline - below.baseline) for above, below in pairwise(lines))
    spacing = min((drop for drop, count in drops.items() if drop > 0 and count >= len(lines) / 5), default=0)
    width = sorted(len(line.text) for line in lines)[len(lines) * 4 // 5]
    runs = [[lines[0]]]
    for above, line in pairwise(lines):
        runs_on = above.text.endswith(BREAK) or (line.text[0].islower() and not ends_sentence(above.text))
        is_close = above.baseline - line.baseline <= 1.25 * max(spacing, 1.2 * line.size)
        was_full = len(above.text) + len(line.text.split()[0]) > 0.85 * width
        same_size = runs[-1][0].size < 1.15 * line.size and line.size < 1.15 * runs[-1][0].size
        wraps = (runs_on and (same_size or is_close)) or (
            was_full and same_size and is_close and above.bold == line.bold
        )
        stands_alone = {above.kind, line.kind} != {Kind.PROSE} or (_is_table_row(above) and _is_table_row(line))
        if wraps and not LIST_MARKER.match(line.text) and not stands_alone:
            runs[-1].append(line)
        else:
            runs.append([line])
    return [_joined(run) for run in runs]


def _joined(lines: list[Line]) -> Line:
    text = " ".join(line.text for line in lines)
    return replace(lines[0], text=text, size=min(line.size for line in lines), bold=all(line.bold for line in lines))


def _is_table_row(line: Line) -> bool:
    cells = line.text.split()
    return 3 * sum(cell.lstrip("$(-")[:1].isdigit() for cell in cells) >= len(cells)


def _finish_sentence(page: list[Line], following: list[Line]) -> None:
    """A sentence that runs over the end of a page belongs to the page where it starts."""
    if not page or not following or page[-1].kind is not Kind.PROSE:
        return
    last, first = page[-1], following[0]
    if last.size == first.size and first.text[0].islower() and not ends_sentence(last.text):
        ending, *rest = sentences(first.text)
        page[-1] = replace(last, text=f"{last.text} {ending}")
        following[:1] = [replace(first, text=" ".join(rest))] if rest else []


def _sections(pages: list[list[Line]], body_size: float, body_is_bold: bool) -> list[Section]:
    compounds = {word for page in pages for line in page for word in re.findall(r"\b\w+-\w+", line.text.lower())}
    trail = HeadingTrail()
    sections = []
    for number, page in enumerate(pages, start=1):
        runs: list[tuple[tuple[str, ...], list[Line]]] = [(trail.headings, [])]
        for paragraph in page:
            text = _mend_words(paragraph.text, compounds)
            is_bolder = paragraph.bold and not body_is_bold and paragraph.size >= body_size
            stands_out = (is_bolder or paragraph.size >= 1.15 * body_size) and paragraph.kind is Kind.PROSE
            if stands_out and len(text) <= 120 and not text.endswith("."):
                trail.enter(-paragraph.size, text)
                runs.append((trail.headings, []))
            else:
                runs[-1][1].append(replace(paragraph, text=text))
        sections += [Section(_blocks(run), headings, f"p. {number}", f"page={number}") for headings, run in runs]
    return [section for section in sections if section.blocks or section.headings]


def _blocks(paragraphs: list[Line]) -> tuple[Block, ...]:
    blocks = []
    for kind, run in groupby(paragraphs, key=lambda paragraph: paragraph.kind):
        texts = [paragraph.text for paragraph in run]
        blocks += blocks_of(texts) if kind is Kind.PROSE else [Block(text, kind) for text in texts]
    return tuple(blocks)


def _mend_words(text: str, compounds: set[str]) -> str:
    """Undo hyphenation, but keep the hyphen of a word that has one elsewhere, such as "break-even"."""

    def mend(match: re.Match[str]) -> str:
        hyphenated = f"{match[1]}-{match[2]}"
        return hyphenated if hyphenated.lower() in compounds or not match[2].islower() else match[1] + match[2]

    return _BROKEN_WORD.sub(mend, text).replace(BREAK, "-")
