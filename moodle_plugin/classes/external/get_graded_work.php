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
use local_elatutor\graded_work;
use local_elatutor\stems;

/**
 * A course's assignments and quizzes, so that the tutor can recognise their questions.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_graded_work extends records_function {
    /**
     * Describe the arguments.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters(['courseid' => new external_value(PARAM_INT, 'Course id')]);
    }

    /**
     * Export the work.
     *
     * @param int $courseid
     * @return array
     */
    public static function execute(int $courseid): array {
        self::validate_parameters(self::execute_parameters(), ['courseid' => $courseid]);
        self::require_records_account();

        return ['works' => graded_work::in_course($courseid)];
    }

    /**
     * Describe the answer.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'works' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'Course module id'),
                'modname' => new external_value(PARAM_PLUGIN, 'Kind of module: assign or quiz'),
                'name' => new external_value(PARAM_RAW, 'Name, unfiltered'),
                'restricted' => new external_value(PARAM_BOOL, 'Whether it has an access restriction'),
                'opens' => new external_value(PARAM_INT, 'The earliest opening for anyone, or 0'),
                'closes' => new external_value(PARAM_INT, 'The latest closing for anyone, or 0'),
                'texts' => new external_multiple_structure(new external_value(PARAM_RAW, 'Description or instructions')),
                'questions' => stems::structure(),
                'truncated' => new external_value(PARAM_BOOL, 'Whether its random slots draw from more questions than these'),
            ])),
        ]);
    }
}
