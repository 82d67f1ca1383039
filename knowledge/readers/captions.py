"""WebVTT and SubRip: speech in stretches of about a passage, each with the time at which it starts."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from webvtt import Caption, srt, vtt

from knowledge.readers.limits import check_text
from knowledge.readers.source import SourceFile, one_line
from knowledge.sections import Block, Refused, Section
from knowledge.sentences import ends_sentence

_MARKUP = re.compile(r"</?(?:[biuv]|c|font|lang|ruby|rt)(?:[ .][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}", re.IGNORECASE)
_VOICE = re.compile(r"<v(?:\.[\w.-]*)? ([^<>]+)>")
_NAMED = re.compile(r"([^\W\d][^:]{1,40}): (.+)")  # as Zoom writes every cue
_ENOUGH, _TOO_MUCH = (
    300,
    480,
)  # characters: a stretch ends at a sentence's end after the first, anywhere after the other
_LONG_SILENCE = 30  # seconds
_LONGEST_REPEAT = 60  # words


class Speech(NamedTuple):
    start: int
    end: int
    speaker: str
    lines: list[str]


def read_captions(source: SourceFile) -> list[Section]:
    spoken = _with_named_speakers([speech for cue in _cues(source) for speech in _speeches(cue)])
    stretches: list[list[Speech]] = []
    length = 0
    for speech in _without_repeats(spoken):
        last = stretches[-1][-1] if stretches else None
        if last is None or _is_break(last, speech, length):
            stretches.append([])
            length = 0
        stretches[-1].append(speech)
        length += sum(len(line) + 1 for line in speech.lines)
    return [_section(stretch) for stretch in stretches]


def _cues(source: SourceFile) -> list[Caption]:
    check_text(len(source.data))
    written = source.decoded().strip().splitlines()
    # YouTube opens a cue with a line of one space, which must not end it.
    lines = [line.strip() for above, line in pairwise(["", *written]) if not (line.isspace() and "-->" in above)]
    cues = vtt.parse(lines).captions if vtt.is_valid_content(lines) else srt.parse_captions(lines)
    if not cues:
        raise Refused("has no captions: it is damaged, or is neither WebVTT nor SubRip")
    if (lost := sum("-->" in line and line[0].isdigit() for line in lines) - len(cues)) > 0:
        source.notes.omissions.append(f"Captions that are empty or have a damaged time: {lost}.")
    return cues


def _speeches(cue: Caption) -> Iterator[Speech]:
    parts = ["", *_VOICE.split(cue.raw_text)]
    for speaker, text in zip(parts[::2], parts[1::2], strict=True):
        lines = [one_line(html.unescape(line)) for line in _MARKUP.sub("", text).splitlines()]
        if any(lines):
            speaker = one_line(html.unescape(speaker))
            yield Speech(cue.start_in_seconds, cue.end_in_seconds, speaker, list(filter(None, lines)))


def _with_named_speakers(spoken: list[Speech]) -> list[Speech]:
    named = [None if speech.speaker else _NAMED.fullmatch(speech.lines[0]) for speech in spoken]
    if sum(map(bool, named)) < 0.8 * len(spoken):
        return spoken
    return [
        speech._replace(speaker=name[1], lines=[name[2], *speech.lines[1:]]) if name else speech
        for speech, name in zip(spoken, named, strict=True)
    ]


def _without_repeats(spoken: list[Speech]) -> Iterator[Speech]:
    """Automatic captions roll: a cue starts with the last lines of the one before, or with the whole of it."""
    yield from spoken[:1]
    for before, speech in pairwise(spoken):
        if speech.speaker != before.speaker or speech.start > before.end + 1:
            yield speech
            continue
        said, words = " ".join(before.lines).split(), " ".join(speech.lines).split()
        lengths = [*accumulate(len(line.split()) for line in reversed(before.lines))]
        repeated = max((n for n in lengths if n <= _LONGEST_REPEAT and said[-n:] == words[:n]), default=0)
        if words[repeated:]:
            yield speech._replace(lines=[" ".join(words[repeated:])])


def _is_break(last: Speech, following: Speech, length: int) -> bool:
    is_pause = ends_sentence(last.lines[-1]) or last.speaker != following.speaker
    return length >= (_ENOUGH if is_pause else _TOO_MUCH) or following.start - last.end > _LONG_SILENCE


def _section(stretch: list[Speech]) -> Section:
    turns = (
        (f"{speaker}: " if speaker else "") + " ".join(line for speech in turn for line in speech.lines)
        for speaker, turn in groupby(stretch, key=lambda speech: speech.speaker)
    )
    start = stretch[0].start
    hours, minutes, seconds = start // 3600, start // 60 % 60, start % 60
    time = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return Section((Block(" ".join(turns)),), locator=time, anchor=f"t={start}")
