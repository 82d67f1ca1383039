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
use local_elatutor\attempts;

/**
 * A user's quiz attempts in progress.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_attempts extends records_function {
    /**
     * Describe the arguments.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters(['userid' => new external_value(PARAM_INT, 'User id')]);
    }

    /**
     * List the attempts.
     *
     * @param int $userid
     * @return array
     */
    public static function execute(int $userid): array {
        self::validate_parameters(self::execute_parameters(), ['userid' => $userid]);
        self::require_records_account();
        return ['attempts' => attempts::in_progress($userid)];
    }

    /**
     * Describe the answer.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'attempts' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'Attempt id'),
                'quiz' => new external_value(PARAM_INT, 'Quiz id'),
                'course' => new external_value(PARAM_INT, 'Course id'),
                'name' => new external_value(PARAM_RAW, 'Name of the quiz, as plain text'),
                'timed' => new external_value(PARAM_BOOL, 'Whether the user has a time limit'),
                'ends' => new external_value(PARAM_INT, 'When the time limit or the closing date ends it, or 0'),
                'lastactivity' => new external_value(PARAM_INT, 'When the user last worked on it'),
            ])),
        ]);
    }
}
