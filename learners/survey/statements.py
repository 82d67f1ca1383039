"""What the survey asks. It is the same in every course, so that terms and courses compare."""

from django.utils.translation import gettext_lazy as _

STATEMENTS = {
    "understanding": _("The tutor helped me understand the course."),
    "clarity": _("Its explanations were clear."),
    "trust": _("I could trust its answers."),
    "recommending": _("I would recommend it to a classmate."),
}
SCALE = {
    1: _("Strongly disagree"),
    2: _("Disagree"),
    3: _("Neither agree nor disagree"),
    4: _("Agree"),
    5: _("Strongly agree"),
}
LONGEST_COMMENT = 1000
FEWEST_ANSWERS = 5
