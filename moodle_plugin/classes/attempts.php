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
 * Quiz attempts in progress. Whether one locks the tutor is for the tutor to decide.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class attempts {
    /**
     * A user's attempts in progress, in any course, without previews.
     *
     * @param int $userid
     * @return array[]
     */
    public static function in_progress(int $userid): array {
        global $DB;

        // An autosaved answer adds a step without touching the attempt.
        $sql = "SELECT a.id, a.quiz, a.userid, a.timestart, a.timemodified,
                       (SELECT MAX(s.timecreated)
                          FROM {question_attempts} qa
                          JOIN {question_attempt_steps} s ON s.questionattemptid = qa.id
                         WHERE qa.questionusageid = a.uniqueid) AS laststep
                  FROM {quiz_attempts} a
                 WHERE a.userid = ? AND a.state = 'inprogress' AND a.preview = 0
              ORDER BY a.id";
        return array_map(self::describe(...), array_values($DB->get_records_sql($sql, [$userid])));
    }

    /**
     * One attempt, with the limits that apply to its student.
     *
     * @param stdClass $attempt
     * @return array
     */
    private static function describe(stdClass $attempt): array {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/mod/quiz/lib.php');

        $quiz = $DB->get_record('quiz', ['id' => $attempt->quiz], '*', MUST_EXIST);
        $quiz = quiz_update_effective_access($quiz, $attempt->userid);
        $limits = array_filter([(int) $quiz->timeclose, $quiz->timelimit ? $attempt->timestart + $quiz->timelimit : 0]);
        return [
            'id' => (int) $attempt->id,
            'quiz' => (int) $quiz->id,
            'course' => (int) $quiz->course,
            'name' => text::plain($quiz->name, course_context::instance($quiz->course)),
            'timed' => $quiz->timelimit > 0,
            'ends' => $limits ? min($limits) : 0,
            'lastactivity' => max((int) $attempt->timemodified, (int) $attempt->laststep),
        ];
    }
}
