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
use local_elatutor\activity;

/**
 * What some students did in a course, a page at a time.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_activity extends records_function {
    /** @var int How many students one call may name. */
    private const MAX_USERS = 200;

    /**
     * Describe the arguments.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'courseid' => new external_value(PARAM_INT, 'Course id'),
            'userids' => new external_multiple_structure(new external_value(PARAM_INT, 'User id')),
            'after' => new external_value(PARAM_INT, 'The cursor of an earlier answer', VALUE_DEFAULT, 0),
        ]);
    }

    /**
     * Read a page.
     *
     * @param int $courseid
     * @param int[] $userids
     * @param int $after
     * @return array
     */
    public static function execute(int $courseid, array $userids, int $after = 0): array {
        self::validate_parameters(self::execute_parameters(), compact('courseid', 'userids', 'after'));
        self::require_records_account();
        self::require_at_most(self::MAX_USERS, $userids);

        $logged = activity::is_logged();
        $nothing = ['events' => [], 'cursor' => $after, 'more' => false];
        return ['logged' => $logged] + ($logged && $userids ? activity::page($courseid, $userids, $after) : $nothing);
    }

    /**
     * Describe the answer.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'logged' => new external_value(PARAM_BOOL, 'Whether the standard log is enabled'),
            'events' => new external_multiple_structure(new external_single_structure([
                'user' => new external_value(PARAM_INT, 'User id'),
                'kind' => new external_value(PARAM_ALPHA, 'view, forum, completed or other'),
                'module' => new external_value(PARAM_INT, 'Course module id, or 0'),
                'time' => new external_value(PARAM_INT, 'When'),
            ])),
            'cursor' => new external_value(PARAM_INT, 'Where to go on from'),
            'more' => new external_value(PARAM_BOOL, 'Whether the page was full'),
        ]);
    }
}
