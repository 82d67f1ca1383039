"""The Moodle agent answers about courses, deadlines and grades. Code states the facts; no model is asked."""

from agents.moodle.answering import Report, answer, for_staff, from_material, has_facts, sum_up, without_records
from agents.moodle.enquiry import Enquiry, Topic, read_enquiry
from agents.moodle.naming import MOST_SUBMISSIONS, in_detail, submissions_to_list

__all__ = [
    "MOST_SUBMISSIONS",
    "Enquiry",
    "Report",
    "Topic",
    "answer",
    "for_staff",
    "from_material",
    "has_facts",
    "in_detail",
    "read_enquiry",
    "submissions_to_list",
    "sum_up",
    "without_records",
]
