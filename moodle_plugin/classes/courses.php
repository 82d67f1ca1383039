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

use core\context\course as course_context;
use stdClass;

/**
 * The courses in which the tutor is switched on.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class courses {
    /** @var string One row for each such course. */
    private const TABLE = 'local_elatutor_course';

    /**
     * Their ids.
     *
     * @return int[]
     */
    public static function ids(): array {
        global $DB;

        return array_keys($DB->get_records(self::TABLE, null, 'courseid', 'courseid'));
    }

    /**
     * Whether it is on in this course.
     *
     * @param int $courseid
     * @return bool
     */
    public static function is_on(int $courseid): bool {
        global $DB;

        return $DB->record_exists(self::TABLE, ['courseid' => $courseid]);
    }

    /**
     * Whether it is on in any course in which this user has an enrolment.
     *
     * @param int $userid
     * @return bool
     */
    public static function is_on_for_user(int $userid): bool {
        global $DB;

        $sql = "SELECT 1
                  FROM {user_enrolments} ue
                  JOIN {enrol} e ON e.id = ue.enrolid
                  JOIN {local_elatutor_course} c ON c.courseid = e.courseid
                 WHERE ue.userid = ?";
        return $DB->record_exists_sql($sql, [$userid]);
    }

    /**
     * Switch it on or off.
     *
     * @param int $courseid
     * @param bool $on
     */
    public static function set(int $courseid, bool $on): void {
        global $DB;

        if (!$on) {
            $DB->delete_records(self::TABLE, ['courseid' => $courseid]);
        } else if (!self::is_on($courseid)) {
            $DB->insert_record(self::TABLE, ['courseid' => $courseid]);
        }
    }

    /**
     * The fields by which tickets and notices name a course.
     *
     * @param stdClass $course
     * @return array
     */
    public static function describe(stdClass $course): array {
        $context = course_context::instance($course->id);
        return [
            'course' => (int) $course->id,
            'shortname' => text::plain($course->shortname, $context),
            'fullname' => text::plain($course->fullname, $context),
        ];
    }

    /**
     * Those who were enrolled in a course at or after a time.
     *
     * @param int $courseid
     * @param int $time
     * @return int[] Their ids.
     */
    public static function enrolled_since(int $courseid, int $time): array {
        global $DB;

        $sql = "SELECT DISTINCT ue.userid
                  FROM {user_enrolments} ue
                  JOIN {enrol} e ON e.id = ue.enrolid
                 WHERE e.courseid = ? AND ue.timecreated >= ?";
        return array_map('intval', $DB->get_fieldset_sql($sql, [$courseid, $time]));
    }
}
