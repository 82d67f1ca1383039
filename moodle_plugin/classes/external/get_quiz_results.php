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
use local_elatutor\quiz_results;
use local_elatutor\stems;

/**
 * The quiz results that some students of a course may see.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_quiz_results extends records_function {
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
            'known' => new external_value(PARAM_RAW, 'Digests that the caller has, separated by commas', VALUE_DEFAULT, ''),
        ]);
    }

    /**
     * Export the results.
     *
     * @param int $courseid
     * @param int[] $userids
     * @param string $known
     * @return array
     */
    public static function execute(int $courseid, array $userids, string $known = ''): array {
        self::validate_parameters(self::execute_parameters(), ['courseid' => $courseid, 'userids' => $userids, 'known' => $known]);
        self::require_records_account();
        self::require_at_most(self::MAX_USERS, $userids);

        $known = array_flip(explode(',', $known));
        $results = $versions = [];
        foreach (get_fast_modinfo($courseid)->get_instances_of('quiz') as $cm) {
            $quiz = new quiz_results($cm);
            foreach ($userids as $userid) {
                if ($answers = $quiz->of($userid)) {
                    $digest = sha1(json_encode($answers));
                    $answers = isset($known[$digest]) ? [] : $answers;
                    $results[] = ['user' => $userid, 'module' => $cm->id, 'name' => $cm->name] + compact('digest', 'answers');
                    $versions += array_column($answers, 'version', 'version');
                }
            }
        }
        sort($versions);
        return ['results' => $results, 'questions' => stems::export($versions, course_context::instance($courseid))];
    }

    /**
     * Describe the answer.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'results' => new external_multiple_structure(new external_single_structure([
                'user' => new external_value(PARAM_INT, 'User id'),
                'module' => new external_value(PARAM_INT, 'The course module id of the quiz'),
                'name' => new external_value(PARAM_RAW, 'The name of the quiz, unfiltered'),
                'digest' => new external_value(PARAM_ALPHANUM, 'Changes whenever the answers do'),
                'answers' => new external_multiple_structure(new external_single_structure([
                    'attempt' => new external_value(PARAM_INT, 'Attempt id'),
                    'slot' => new external_value(PARAM_INT, 'Place in the attempt'),
                    'question' => new external_value(PARAM_INT, 'Question bank entry id'),
                    'score' => new external_value(PARAM_FLOAT, 'From 0 to 1'),
                    'finished' => new external_value(PARAM_INT, 'When the attempt was submitted'),
                ]), 'Empty if the digest is known'),
            ])),
            'questions' => stems::structure(),
        ]);
    }
}
