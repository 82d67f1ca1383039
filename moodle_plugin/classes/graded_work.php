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
use stdClass;

/**
 * An assignment or quiz, with what it asks and the widest dates that any student has.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class graded_work {
    /**
     * The assignments and quizzes of a course that are not hidden.
     *
     * @param int $courseid
     * @return array[]
     */
    public static function in_course(int $courseid): array {
        global $DB;

        $works = [];
        foreach (get_fast_modinfo($courseid)->get_cms() as $cm) {
            if (in_array($cm->modname, ['assign', 'quiz']) && $cm->visible && !$cm->deletioninprogress) {
                $instance = $DB->get_record($cm->modname, ['id' => $cm->instance], '*', MUST_EXIST);
                $works[] = [
                    'id' => $cm->id,
                    'modname' => $cm->modname,
                    'name' => $cm->name,
                    'restricted' => restricted::of($cm) !== null,
                    ...($cm->modname === 'quiz' ? self::quiz($cm, $instance) : self::assignment($cm, $instance)),
                ];
            }
        }
        return $works;
    }

    /**
     * What is particular to a quiz.
     *
     * @param cm_info $cm
     * @param stdClass $quiz
     * @return array
     */
    private static function quiz(cm_info $cm, stdClass $quiz): array {
        global $DB;

        $all = [$quiz, ...$DB->get_records('quiz_overrides', ['quiz' => $quiz->id])];
        [$questionids, $truncated] = stems::ids_in($cm);
        return [
            'opens' => min(self::times($all, 'timeopen')),
            'closes' => self::latest(self::times($all, 'timeclose')),
            'texts' => [],
            'questions' => stems::export($questionids, $cm->context),
            'truncated' => $truncated,
        ];
    }

    /**
     * What is particular to an assignment. It takes late work until its cut-off date, or the end of an extension.
     *
     * @param cm_info $cm
     * @param stdClass $assign
     * @return array
     */
    private static function assignment(cm_info $cm, stdClass $assign): array {
        global $DB;

        $all = [$assign, ...$DB->get_records('assign_overrides', ['assignid' => $assign->id])];
        $extension = (int) $DB->get_field('assign_user_flags', 'MAX(extensionduedate)', ['assignment' => $assign->id]);
        return [
            'opens' => min(self::times($all, 'allowsubmissionsfromdate')),
            'closes' => self::latest([...self::times($all, 'cutoffdate'), ...array_filter([$extension])]),
            'texts' => [
                text::html($assign->intro, $assign->introformat, $cm->context),
                text::html($assign->activity, $assign->activityformat, $cm->context),
            ],
            'questions' => [],
            'truncated' => false,
        ];
    }

    /**
     * One date of an activity and of the overrides that change it.
     *
     * @param stdClass[] $records
     * @param string $field
     * @return int[]
     */
    private static function times(array $records, string $field): array {
        return array_map(intval(...), array_filter(array_column($records, $field), fn($time) => $time !== null));
    }

    /**
     * The latest closing, where 0 means never.
     *
     * @param int[] $times
     * @return int
     */
    private static function latest(array $times): int {
        return min($times) ? max($times) : 0;
    }
}
