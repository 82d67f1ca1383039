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

namespace local_elatutor\external;

use core\context\course as course_context;
use core_external\external_function_parameters;
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;

/**
 * Moodle's own verdict on what a user can open in a course now.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_access extends records_function {
    /**
     * Describe the arguments.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'courseid' => new external_value(PARAM_INT, 'Course id'),
            'userid' => new external_value(PARAM_INT, 'User id'),
        ]);
    }

    /**
     * Give the verdict.
     *
     * @param int $courseid
     * @param int $userid
     * @return array
     */
    public static function execute(int $courseid, int $userid): array {
        global $DB;

        self::validate_parameters(self::execute_parameters(), ['courseid' => $courseid, 'userid' => $userid]);
        self::require_records_account();

        $course = get_course($courseid);
        $user = $DB->get_record('user', ['id' => $userid, 'deleted' => 0, 'suspended' => 0]);
        if (!$user || !can_access_course($course, $user, '', true)) {
            return ['enrolled' => false, 'modules' => []];
        }
        $modules = array_keys(array_filter(get_fast_modinfo($course, $userid)->get_cms(), fn($cm) => $cm->uservisible));
        sort($modules);
        return ['enrolled' => is_enrolled(course_context::instance($courseid), $user, '', true), 'modules' => $modules];
    }

    /**
     * Describe the answer.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'enrolled' => new external_value(PARAM_BOOL, 'Whether the user is actively enrolled and can open the course'),
            'modules' => new external_multiple_structure(new external_value(PARAM_INT, 'Course module id')),
        ]);
    }
}
