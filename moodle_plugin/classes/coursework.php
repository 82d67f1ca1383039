<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

namespace local_elatutor;

use cm_info;
use core\event\user_enrolment_deleted;
use stdClass;

/**
 * Some students' assignments, quizzes and completion in a course, and how it ended for them. Nothing hidden is in it.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class coursework {
    /** @var int[] The states of a completed activity: complete, and complete with a pass. */
    public const COMPLETE = [1, 2];

    /** @var int An enrolment that ends this close to the course's end has run its course. */
    private const LAST_DAYS = WEEKSECS;

    /**
     * Export it.
     *
     * @param stdClass $course
     * @param int[] $userids
     * @return array
     */
    public static function export(stdClass $course, array $userids): array {
        $gradebook = new gradebook($course, $userids);
        $modules = array_filter(get_fast_modinfo($course)->get_cms(), fn(cm_info $cm) => $cm->visible && !$cm->deletioninprogress);
        $works = array_filter($modules, fn(cm_info $cm) => in_array($cm->modname, ['assign', 'quiz']));
        $assessments = array_map(fn(cm_info $cm) => new assessment($cm, $gradebook, $userids), array_values($works));

        $students = [];
        foreach ($userids as $userid) {
            $enrolments = self::enrolments($course, $userid);
            $standings = array_map(fn(assessment $each) => $each->of($userid), $enrolments ? $assessments : []);
            $students[] = [
                'user' => $userid,
                'enrolled' => (bool) $enrolments,
                'submissions' => array_values(array_filter($standings)),
                'completed' => $enrolments ? self::completed($modules, $userid) : [],
            ] + self::outcome($course, $userid, $enrolments, $gradebook);
        }
        return ['assessments' => array_map(fn(assessment $each) => $each->describe(), $assessments), 'students' => $students];
    }

    /**
     * A user's enrolments, suspended and ended ones too.
     *
     * @param stdClass $course
     * @param int $userid
     * @return stdClass[]
     */
    private static function enrolments(stdClass $course, int $userid): array {
        global $DB;

        $select = 'userid = ? AND enrolid IN (SELECT id FROM {enrol} WHERE courseid = ?)';
        return $DB->get_records_select('user_enrolments', $select, [$userid, $course->id]);
    }

    /**
     * Which of these modules they have completed, and when.
     *
     * @param cm_info[] $modules By id.
     * @param int $userid
     * @return array[]
     */
    private static function completed(array $modules, int $userid): array {
        global $DB;

        $tracked = array_keys(array_filter($modules, fn(cm_info $cm) => $cm->completion));
        [$among, $params] = $DB->get_in_or_equal($tracked, onemptyitems: 0);
        $select = "coursemoduleid $among AND userid = ? AND completionstate IN (" . implode(', ', self::COMPLETE) . ')';
        $fields = 'coursemoduleid, timemodified';
        $times = $DB->get_records_select_menu('course_modules_completion', $select, [...$params, $userid], 'coursemoduleid', $fields);
        return array_map(fn($module, $time) => ['module' => $module, 'time' => (int) $time], array_keys($times), $times);
    }

    /**
     * The `outcome` of a finished course, and when they `left` it.
     *
     * @param stdClass $course
     * @param int $userid
     * @param stdClass[] $enrolments
     * @param gradebook $gradebook
     * @return array
     */
    private static function outcome(stdClass $course, int $userid, array $enrolments, gradebook $gradebook): array {
        if (!$course->enddate || $course->enddate > time()) {
            return ['outcome' => '', 'left' => 0];
        }
        $end = $enrolments ? max(array_map(self::end_of(...), $enrolments)) : self::removed_at($course, $userid);
        if ($end && $end < $course->enddate - self::LAST_DAYS) {
            return ['outcome' => 'left', 'left' => $end];
        }
        // Unenrolling removes a student's grades.
        $passed = $enrolments ? $gradebook->has_passed($userid) : null;
        return ['outcome' => $passed === null ? '' : ($passed ? 'passed' : 'failed'), 'left' => 0];
    }

    /**
     * When an enrolment ends, or was suspended.
     *
     * @param stdClass $enrolment
     * @return int
     */
    private static function end_of(stdClass $enrolment): int {
        $suspended = $enrolment->status == ENROL_USER_SUSPENDED ? $enrolment->timemodified : PHP_INT_MAX;
        return (int) min($suspended, $enrolment->timeend ?: PHP_INT_MAX);
    }

    /**
     * When the log says that they were unenrolled.
     *
     * @param stdClass $course
     * @param int $userid
     * @return int 0 if it does not.
     */
    private static function removed_at(stdClass $course, int $userid): int {
        global $DB;

        return (int) $DB->get_field('logstore_standard_log', 'MAX(timecreated)', [
            'courseid' => $course->id,
            'relateduserid' => $userid,
            'eventname' => '\\' . user_enrolment_deleted::class,
        ]);
    }
}
