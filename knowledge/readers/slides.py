"""PowerPoint: a section for each slide that is shown, with its speaker notes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import tostring

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.autoshape import Shape
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture
from pptx.slide import Slide
from pptx.table import Table

from knowledge.readers import ocr
from knowledge.readers.archives import parse_xml
from knowledge.readers.limits import check_pages, check_text
from knowledge.readers.office import flatten_equations, name_of, repacked
from knowledge.readers.pictures import picture_paragraphs
from knowledge.readers.source import SourceFile, one_line
from knowledge.readers.tables import Cell, grid_of
from knowledge.readers.text import blocks_of
from knowledge.sections import Block, Kind, Refused, Section, table_of

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_FURNITURE = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.SLIDE_NUMBER)
_WORD_FOR_SLIDE = {"es": "diapositiva"}


class Point(NamedTuple):
    text: str
    level: int = 0
    is_numbered: bool = False


def read_slides(source: SourceFile) -> list[Section]:
    slides = Presentation(repacked(source, _revised)).slides
    check_pages(len(slides), "slides")
    sections, hidden, unread, characters = [], [], [], 0
    for number, slide in enumerate(slides, start=1):
        if slide.element.get("show") in ("0", "false"):
            hidden.append(number)
            continue
        title_shape = slide.shapes.title
        title = one_line(title_shape.text) if title_shape else ""
        shapes = [shape for shape in _shown(slide.shapes) if shape != title_shape]
        blocks = [block for shape in shapes for block in _blocks(shape)]
        if not blocks and (pictures := [shape for shape in shapes if isinstance(shape, Picture)]):
            blocks = _scanned(max(pictures, key=lambda shape: (shape.width or 0) * (shape.height or 0)), number, source)
            unread += [] if blocks else [number]
        blocks += _speaker_notes(slide)
        check_text(characters := characters + sum(len(block.text) for block in blocks))
        locator = f"{_WORD_FOR_SLIDE.get(source.language, 'slide')} {number}"
        sections.append(Section(tuple(blocks), (title,) if title else (), locator))
    source.notes.omit("Slide", hidden, "hidden")
    source.notes.omit("Slide", unread, ocr.why_unread())
    return [section for section in sections if section.blocks or section.headings]


def _revised(name: str, data: bytes) -> bytes:
    """A shape with an equation is stored twice, as text and as a picture, and the library sees neither."""
    if not name.endswith((".xml", ".rels")):
        return data
    root = parse_xml(data)
    if name_of(root) != "sld":
        return data
    for parent in root.findall(".//{*}AlternateContent/.."):
        parent[:] = [
            kept
            for child in parent
            for kept in (child.findall("{*}Choice/*") if name_of(child) == "AlternateContent" else [child])
        ]
    flatten_equations(root, _DRAWING, ("m",))
    revised: bytes = tostring(root, encoding="utf-8")
    return revised


def _shown(shapes: Iterable[BaseShape]) -> Iterator[BaseShape]:
    """In the order that a screen reader takes."""
    for shape in shapes:
        is_furniture = shape.is_placeholder and shape.placeholder_format.type in _FURNITURE
        if not is_furniture and _property(shape, "hidden") not in ("1", "true"):
            yield from _shown(shape.shapes) if isinstance(shape, GroupShape) else [shape]


def _blocks(shape: BaseShape) -> list[Block]:
    if isinstance(shape, Shape):
        paragraphs = zip(shape.text_frame.paragraphs, shape.element.xpath("./p:txBody/a:p"), strict=True)
        return _list(
            Point(text, paragraph.level, is_numbered=bool(element.xpath("./a:pPr/a:buAutoNum")))
            for paragraph, element in paragraphs
            if (text := one_line(paragraph.text))
        )
    if isinstance(shape, GraphicFrame):
        return _table(shape.table) if shape.has_table else _list(map(Point, _diagram_texts(shape)))
    description = one_line(_property(shape, "descr"))
    return [Block(description)] if " " in description else []  # a single word is the picture's file name


def _list(points: Iterable[Point]) -> list[Block]:
    """A lone point is a paragraph."""
    lines = []
    counts: dict[int, int] = {}  # how far the numbering has come, on each level that is open
    for text, level, is_numbered in (listed := list(points)):
        number = counts.get(level, 0) + 1 if is_numbered else 0
        counts = {above: count for above, count in counts.items() if above < level} | {level: number}
        lines.append("  " * level + (f"{number}. " if number else "- ") + text)
    return [Block("\n".join(lines), Kind.LIST)] if len(listed) > 1 else [Block(point.text) for point in listed]


def _table(table: Table) -> list[Block]:
    rows = grid_of(
        [Cell(one_line(cell.text), cell.span_width, cell.span_height) for cell in row.cells if not cell.is_spanned]
        for row in table.rows
    )
    return [table_of(rows)] if rows else []


def _diagram_texts(frame: GraphicFrame) -> list[str]:
    """The words of SmartArt, and the titles and labels of a chart. Each is a part of its own."""
    texts = []
    for link in frame.element.xpath(".//@r:dm | .//c:chart/@r:id"):
        root = parse_xml(frame.part.related_part(link).blob)
        texts += ["".join(run.text or "" for run in line.iter(f"{_DRAWING}t")) for line in root.iter(f"{_DRAWING}p")]
        texts += [label.text or "" for label in root.findall(".//{*}strCache//{*}v")]
    return list(dict.fromkeys(filter(None, map(one_line, texts))))


def _scanned(picture: Picture, number: int, source: SourceFile) -> list[Block]:
    if not ocr.languages():
        return []
    source.allowances.scans.spend(1)
    source.notes.progress(f"OCR of slide {number}")
    try:
        return blocks_of(picture_paragraphs(picture.image.blob, source.language))
    except (Refused, ValueError, OSError):  # too large, only linked, or a drawing that Pillow cannot open
        return []


def _speaker_notes(slide: Slide) -> list[Block]:
    frame = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    return blocks_of(filter(None, (one_line(paragraph.text) for paragraph in frame.paragraphs))) if frame else []


def _property(shape: BaseShape, name: str) -> str:
    return "".join(shape.element.xpath(f"./*/p:cNvPr/@{name}"))
