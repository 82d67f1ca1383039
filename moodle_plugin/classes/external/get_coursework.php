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

use core_external\external_function_parameters;
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;
use local_elatutor\coursework;

/**
 * The coursework of some students of a course.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_coursework extends records_function {
    /** @var int How many students one call may name. */
    private const MAX_USERS = 50;

    /**
     * Describe the arguments.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'courseid' => new external_value(PARAM_INT, 'Course id'),
            'userids' => new external_multiple_structure(new external_value(PARAM_INT, 'User id')),
        ]);
    }

    /**
     * Export the coursework.
     *
     * @param int $courseid
     * @param int[] $userids
     * @return array
     */
    public static function execute(int $courseid, array $userids): array {
        self::validate_parameters(self::execute_parameters(), compact('courseid', 'userids'));
        self::require_records_account();
        self::require_at_most(self::MAX_USERS, $userids);

        return coursework::export(get_course($courseid), $userids);
    }

    /**
     * Describe the answer.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'assessments' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'Course module id'),
                'modname' => new external_value(PARAM_ALPHA, 'assign or quiz'),
                'name' => new external_value(PARAM_RAW, 'Its name, unfiltered'),
                'weight' => new external_value(PARAM_FLOAT, 'Its share of the course total, or null'),
                'due' => new external_value(PARAM_INT, 'Without overrides, or 0'),
            ])),
            'students' => new external_multiple_structure(new external_single_structure([
                'user' => new external_value(PARAM_INT, 'User id'),
                'enrolled' => new external_value(PARAM_BOOL, 'Whether they have an enrolment, even a suspended one'),
                'submissions' => new external_multiple_structure(new external_single_structure([
                    'module' => new external_value(PARAM_INT, 'Course module id'),
                    'due' => new external_value(PARAM_INT, 'Their own due date, or 0'),
                    'submitted' => new external_value(PARAM_INT, 'When they first handed it in, or 0'),
                    'score' => new external_value(PARAM_FLOAT, 'From 0 to 1, or null if they may see none'),
                    'graded' => new external_value(PARAM_INT, 'Since when they could know the score, or 0'),
                ])),
                'completed' => new external_multiple_structure(new external_single_structure([
                    'module' => new external_value(PARAM_INT, 'Course module id'),
                    'time' => new external_value(PARAM_INT, 'When'),
                ])),
                'outcome' => new external_value(PARAM_ALPHA, 'passed, failed or left; empty if not known'),
                'left' => new external_value(PARAM_INT, 'When they left, or 0'),
            ])),
        ]);
    }
}
