"""Quiz results, by the cheapest way that the site offers."""

from courses.models import Course
from courses.moodle import Moodle
from inference.models import embedder_if_ready
from learners.quiz_results import Keeper, map_questions, read_through_core, read_through_plugin
from moodle_client.catalogue import CourseInfo
from moodle_client.quiz_results import CORE_FUNCTIONS, PLUGIN_FUNCTION
from moodle_client.site import SiteInfo
from orchestrator.engine import Step
from orchestrator.jobs.report import Report
from orchestrator.sync.activity import guard_of
from storage.leases import Lease


def sync_results(
    course: Course, info: CourseInfo, service: SiteInfo, moodle: Moodle, report: Report, lease: Lease, step: Step
) -> None:
    keeper = Keeper(course, embedder_if_ready, guard_of(step, lease))
    if PLUGIN_FUNCTION in service.function_names:
        read_through_plugin(keeper, moodle.records, info.id)
    elif service.function_names >= CORE_FUNCTIONS:
        read_through_core(keeper, moodle.records, info.id)
    else:
        step.decision = "the service lacks the functions"
    if keeper.new:
        report.progress(f"New quiz results: {keeper.new}")
    map_quiz_questions(course, lease)  # a teacher may have edited the graph


def map_quiz_questions(course: Course, lease: Lease) -> None:
    if course.quiz_questions.exists():
        map_questions(course, embedder_if_ready(), lease.write)
