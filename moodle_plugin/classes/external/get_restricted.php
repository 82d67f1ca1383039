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
use local_elatutor\restricted;

/**
 * The modules of a course that have an access restriction and are not hidden.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_restricted extends records_function {
    /**
     * Describe the arguments.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters(['courseid' => new external_value(PARAM_INT, 'Course id')]);
    }

    /**
     * Export the modules.
     *
     * @param int $courseid
     * @return array
     */
    public static function execute(int $courseid): array {
        self::validate_parameters(self::execute_parameters(), ['courseid' => $courseid]);
        self::require_records_account();

        $modules = array_filter(array_map(restricted::of(...), get_fast_modinfo($courseid)->get_cms()));
        ksort($modules);
        return ['modules' => array_map(fn($module) => $module->export(), array_values($modules))];
    }

    /**
     * Describe the answer.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'modules' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'Course module id'),
                'modname' => new external_value(PARAM_PLUGIN, 'Kind of module'),
                'name' => new external_value(PARAM_RAW, 'Name, as plain text'),
                'url' => new external_value(PARAM_URL, 'Where a student finds it'),
                'texts' => new external_multiple_structure(new external_single_structure([
                    'key' => new external_value(PARAM_RAW, 'Stable name of this part within the module'),
                    'title' => new external_value(PARAM_RAW, 'Title, as plain text'),
                    'html' => new external_value(PARAM_RAW, 'Content'),
                    'url' => new external_value(PARAM_URL, 'Where a student finds it'),
                ])),
                'files' => new external_multiple_structure(new external_single_structure([
                    'filename' => new external_value(PARAM_FILE, 'File name'),
                    'filepath' => new external_value(PARAM_PATH, 'Folder within the module'),
                    'filesize' => new external_value(PARAM_INT, 'Size in bytes'),
                    'timemodified' => new external_value(PARAM_INT, 'When it last changed'),
                    'fileurl' => new external_value(PARAM_URL, 'Where the records token can download it'),
                ])),
            ])),
        ]);
    }
}
