"""Answers of the API, for states that the demo courses never reach."""

TERMS = ["cost", "predetermined overhead rate", "margin of safety", "flexible budget variance", "break-even point"]


def step(number, **changes):
    return {
        "id": number,
        "title": f"Reading {number}",
        "locator": "page 3",
        "url": f"https://moodle.example/mod/page/view.php?id={number}",
        "minutes": 12,
        "part": 1,
        "parts": 1,
        "reason": "You missed this in practice.",
        "concept": {"id": number, "name": f"idea {number}"},
        "state": "to_do",
        "done_by": None,
        "is_new": False,
        "aids": ["summary", "example", "exercise", "check"],
    } | changes


def path(steps, **changes):
    return {
        "id": 1,
        "revision": 1,
        "origin": "asked",
        "seen": True,
        "goal": "",
        "minutes_available": None,
        "minutes": sum(each["minutes"] for each in steps if each["state"] == "to_do"),
        "reason": "The basics come first.",
        "changed": "",
        "diagnosis": {"summary": "Costs need work.", "preferences": "", "mastered": [], "weak": [], "not_studied": []},
        "steps": steps,
    } | changes


def concepts(count):
    """Ten to a chapter. Every seventh builds on one shortly before it, and the last on the first."""
    before = {number: [number - 1 - number % 5] for number in range(7, count, 7)} | {count: [1]}
    return [
        {
            "id": number,
            "name": f"{TERMS[number % len(TERMS)]} {number}",
            "mastery": number % 10 / 10 if number % 3 == 1 else None,
            "answers": 2 * (number % 3 == 1),
            "established": False,
            "scaffold": "direct",
            "due": False,
            "can_practise": True,
            "prerequisites": before.get(number, []),
            "depth": int(number in before),
            "group": f"Chapter {(number + 9) // 10}",
        }
        for number in range(1, count + 1)
    ]


def deadline(name, at, occasion="due", *, overdue=False):
    return {"name": name, "url": "https://moodle.example/", "at": at, "occasion": occasion, "overdue": overdue}
