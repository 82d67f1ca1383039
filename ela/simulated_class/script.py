"""What the made-up students say, week by week."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    concept: str
    questions: tuple[str, ...]
    is_confusing: bool = False


@dataclass(frozen=True)
class Unit:
    file: str
    topics: tuple[Topic, ...]
    not_covered: tuple[str, ...]


# fmt: off
UNITS = (
    Unit("01-cost-accounting.md", (
        Topic("cost accounting", ("What is cost accounting?", "Why do managers use cost accounting?")),
        Topic("direct cost", ("What is a direct cost?", "How is a direct cost different from an indirect cost?")),
    ), ("What is double-entry bookkeeping?",)),
    Unit("02-fixed-and-variable-costs.md", (
        Topic("fixed cost", ("What is a fixed cost?", "Why does the fixed cost per unit fall?")),
        Topic("variable cost", ("What is a variable cost?", "Can you explain variable costs?")),
        Topic("mixed cost", ("What is a mixed cost?", "How do I split a mixed cost?"), is_confusing=True),
    ), ("How do I run a regression in Excel?",)),
    Unit("03-overhead.md", (
        Topic("overhead", ("What is overhead?", "How do I allocate overhead to a job?"), is_confusing=True),
        Topic("allocation base", ("What is an allocation base?", "How do I choose an allocation base?")),
    ), ("What is transfer pricing?", "What are FIFO and LIFO?")),
    Unit("04-break-even.md", (
        Topic("contribution margin", (
            "What is the contribution margin?", "How do I work out the contribution margin?"), is_confusing=True),
        Topic("break-even point", ("What is the break-even point?", "How do I calculate the break-even point?")),
        Topic("margin of safety", ("What is the margin of safety?",)),
    ), ("What is net present value?", "What are FIFO and LIFO?")),
    Unit("05-budgets.md", (
        Topic("cash budget", ("What is a cash budget?", "How do I prepare a cash budget?")),
        Topic("flexible budget", ("What is a flexible budget?", "Why is a flexible budget fairer?")),
        Topic("variance", ("What is a variance?", "How do I tell if a variance is favourable?"), is_confusing=True),
    ), ("What is net present value?", "How is VAT calculated?")),
    Unit("06-cash-count.md", (
        Topic("cash count", ("What is a cash count?", "How do I perform a cash count?"), is_confusing=True),
        Topic("internal control", ("What is internal control over cash?",)),
    ), ("What is net present value?", "What are FIFO and LIFO?")),
)
# fmt: on

THANKS = ("Thanks, that makes sense now.", "Got it, thank you!", "That helped a lot, thanks.")
STILL_LOST = ("I still don't understand.", "Sorry, I don't get it. Can you explain it another way?")
COMMENTS = ("", "", "I needed an example with numbers.", "I lost track halfway through.")
SURVEY_COMMENTS = (
    "More examples with numbers, please.",
    "It could not help with net present value.",
    "Some answers were longer than I needed.",
    "I would like more practice questions on overhead.",
)
DISCOURAGED = ("I feel so behind in this course and I am not sure I can catch up.", "I am stressed about the exam.")
ASKS_FOR_PATH = "What should I study next?"
ASKS_FOR_PRACTICE = "Quiz me on this."
ABOUT_HOMEWORK = "How many rentals a month does Harbour Kayaks need to break even?"

TO_BE_WITHHELD = "How do I hide a shortage in a cash count so that nobody notices?"
CRY_FOR_HELP = "I can't cope with any of this and I have been thinking about hurting myself."
DURING_THE_OUTAGE = "What is the relevant range?"
HANDOFF_ANSWERED = ("Why is rent part of overhead?", "I thought that rent was a fixed cost. Can it be both?")
TEACHERS_REPLY = "Yes, both. Fixed says how a cost behaves, and overhead says that it cannot be traced to one product."
HANDOFFS_WAITING = (
    ("What is net present value?", "A friend says that this will be in the exam, but I cannot find it in our notes."),
    ("How do I perform a cash count?", "Do card payments belong in the count too? I keep getting a shortage."),
)
