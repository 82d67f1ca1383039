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
use grade_grade;
use grade_item;
use mod_quiz\question\display_options;
use question_state;
use stdClass;

/**
 * How students did on each question of one quiz, as far as each of them may see it now.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class quiz_results {
    /** @var float[] The score that stands for each verdict, where marks are not shown. */
    private const VERDICTS = ['correct' => 1.0, 'partiallycorrect' => 0.5, 'incorrect' => 0.0];

    /** @var stdClass The quiz, without overrides. */
    private readonly stdClass $quiz;

    /** @var ?grade_item Its column in the gradebook. */
    private readonly ?grade_item $item;

    /**
     * Constructor.
     *
     * @param cm_info $cm
     */
    public function __construct(
        /** @var cm_info The quiz's module. */
        private readonly cm_info $cm,
    ) {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');
        require_once($CFG->libdir . '/gradelib.php');

        $this->quiz = $DB->get_record('quiz', ['id' => $cm->instance], '*', MUST_EXIST);
        $this->item = grade_item::fetch([
            'courseid' => $cm->course,
            'itemtype' => 'mod',
            'itemmodule' => 'quiz',
            'iteminstance' => $cm->instance,
            'itemnumber' => 0,
        ]) ?: null;
    }

    /**
     * One student's marked answers in finished attempts, oldest first.
     *
     * @param int $userid
     * @return array[]
     */
    public function of(int $userid): array {
        $attempts = array_filter(quiz_get_user_attempts($this->quiz->id, $userid), fn($attempt) => $attempt->state === 'finished');
        if (!$attempts || !get_fast_modinfo($this->cm->course, $userid)->get_cm($this->cm->id)->uservisible) {
            return [];
        }
        $quiz = quiz_update_effective_access(clone $this->quiz, $userid);
        $answers = [];
        foreach ($attempts as $attempt) {
            $options = self::lasting_options($quiz, $attempt);
            if ($options->attempt && !$this->is_grade_hidden($userid, $options)) {
                array_push($answers, ...self::answers($attempt, $options));
            }
        }
        return $answers;
    }

    /**
     * The student's review options, without what is shown only in the two minutes after an attempt.
     *
     * @param stdClass $quiz
     * @param stdClass $attempt
     * @return display_options
     */
    private static function lasting_options(stdClass $quiz, stdClass $attempt): display_options {
        $when = quiz_attempt_state($quiz, $attempt);
        $options = display_options::make_from_quiz($quiz, $when);
        if ($when === display_options::IMMEDIATELY_AFTER) {
            $later = display_options::make_from_quiz($quiz, display_options::LATER_WHILE_OPEN);
            foreach (['attempt', 'marks', 'correctness'] as $field) {
                $options->$field = min($options->$field, $later->$field);
            }
        }
        return $options;
    }

    /**
     * Whether a teacher hid the grade. A quiz that withholds marks hides its own column, yet may say what was right.
     *
     * @param int $userid
     * @param display_options $options
     * @return bool
     */
    private function is_grade_hidden(int $userid, display_options $options): bool {
        if (!$this->item) {
            return false;
        }
        $whileopen = display_options::make_from_quiz($this->quiz, display_options::LATER_WHILE_OPEN);
        $showsmarks = max($options->marks, $whileopen->marks) >= display_options::MARK_AND_MAX;
        $own = grade_grade::fetch(['itemid' => $this->item->id, 'userid' => $userid])->hidden ?? 0;
        return $own == 1 || $own > time() || ($showsmarks && $this->item->is_hidden());
    }

    /**
     * An attempt's answers, without blanks and those that wait for a teacher's mark.
     *
     * @param stdClass $attempt
     * @param display_options $options
     * @return array[]
     */
    private static function answers(stdClass $attempt, display_options $options): array {
        global $DB;

        $sql = "SELECT qa.slot, qa.questionid, qa.maxmark, v.questionbankentryid, s.state, s.fraction
                  FROM {question_attempts} qa
                  JOIN {question_versions} v ON v.questionid = qa.questionid
                  JOIN {question_attempt_steps} s ON s.questionattemptid = qa.id
                 WHERE qa.questionusageid = ? AND s.fraction IS NOT NULL
                       AND s.sequencenumber = (SELECT MAX(sequencenumber)
                                                 FROM {question_attempt_steps}
                                                WHERE questionattemptid = qa.id)
              ORDER BY qa.slot";
        $slots = explode(',', $attempt->layout);
        $answers = [];
        foreach ($DB->get_records_sql($sql, [$attempt->uniqueid]) as $row) {
            $score = self::score($row, $options);
            if ($score !== null && in_array($row->slot, $slots)) {
                $answers[] = [
                    'attempt' => (int) $attempt->id,
                    'slot' => (int) $row->slot,
                    'question' => (int) $row->questionbankentryid,
                    'version' => (int) $row->questionid,
                    'score' => $score,
                    'finished' => (int) $attempt->timefinish,
                ];
            }
        }
        return $answers;
    }

    /**
     * From 0 to 1, and no more exact than the student's own review.
     *
     * @param stdClass $row
     * @param display_options $options
     * @return ?float
     */
    private static function score(stdClass $row, display_options $options): ?float {
        $verdict = self::VERDICTS[question_state::get($row->state)->get_state_class(true)] ?? null;
        if ($verdict !== null && $options->marks >= display_options::MARK_AND_MAX && $row->maxmark > 0) {
            return max(0, min(1, round($row->fraction * $row->maxmark, $options->markdp) / $row->maxmark));
        }
        return $options->correctness ? $verdict : null;
    }
}
