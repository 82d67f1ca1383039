import pytest

from orchestrator.evaluation import EvaluationFailed, read_questions

QUESTION = "¿Qué es, en breve, un bucle?"


def read(name, text, encoding="utf-8"):
    file = read_questions(name, text.encode(encoding))
    return [(question.text, question.sources, question.answer) for question in file.questions], file.problems


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("q.csv", f'question,source,answer\n"{QUESTION}",a.md,Repite\n', "utf-8"),
        (
            "q.CSV",
            f"sep=;\r\nPreguntas;;\r\n;;\r\nRESPUESTA;Sección; Pregunta \r\nRepite;a.md;{QUESTION}\r\n;;",
            "cp1252",
        ),
        ("q.txt", f"Question\tExpected source (optional)\tReference_answer\r\n{QUESTION}\ta.md\tRepite", "utf-16"),
        ("q.csv", 'id,question,source,answer,\n1,"¿Qué es,\nen breve, un bucle?",a.md,Repite,\n', "utf-8-sig"),
        (
            "q.jsonl",
            f'\n{{"question": "{QUESTION}", "section": "a.md", "sections": ["a.md"], "answer": "Repite"}}',
            "utf-8",
        ),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(name, text, encoding):
    assert read(name, text, encoding) == ([(QUESTION, ["a.md"], "Repite")], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [("q.txt", f"\n{QUESTION}\r\n\r\n"), ("q.csv", f"Pregunta\n{QUESTION}\n"), ("q.csv", f'"{QUESTION}"\n')],
)
def test_a_lone_question_keeps_its_commas(name, text):
    assert read(name, text) == ([(QUESTION, [], "")], [])


def test_no_line_of_a_plain_list_passes_for_a_header_and_hides_those_above_it():
    lines = ["Define a loop", "Question (easy): why?", "Questions", "How?"]

    assert read("q.txt", "\n".join(lines)) == ([(line, [], "") for line in lines], [])


def test_bad_rows_are_named_by_line_and_the_rest_are_kept():
    table = 'question,source\n"Why\nnot?",a.md\n,b.md\nWell, why?,c.md\n'
    lines = '{"question": "Why?", "answer": 3}\n{"question":\n[]\n{"question": {"a": 1}}\n'

    assert read("q.csv", table) == (
        [("Why not?", ["a.md"], "")],
        ["line 4 has no question", "line 5 has more cells than the header; put quotes around text that holds ','"],
    )
    assert read("q.jsonl", lines) == (
        [("Why?", [], "3")],
        ["line 2 is not JSON", "line 3 is not a JSON object", "line 4 has something other than text under 'question'"],
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("q.csv", "Why?,a.md\n", 'no column named "question"'),
        ("q.csv", 'question,source\nWhy?,a.md\n"How?,b.md\nWhen?,c.md\n', "quotation mark on line 3"),
        ("q.xlsx", "PK\x03\x04", "save it as CSV"),
        ("q.json", '[{"question": "Why?"}]', "one object a line"),
        ("q.txt", " \n", "has no questions"),
        ("q.txt", "Why?\n" * 5001, "more than 5,000 rows"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name, text, cause):
    with pytest.raises(EvaluationFailed, match=f"^{name} .*{cause}"):
        read(name, text)
