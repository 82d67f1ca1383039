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
use core\context;
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;
use core_question\local\bank\random_question_loader;
use mod_quiz\question\bank\qbank_helper;
use qubaid_list;

/**
 * What quiz questions ask. Options, answers, hints and feedback are never read.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class stems {
    /** @var int How many questions a quiz's random slots may add to its fixed ones. */
    public const MAX_POOLED = 500;

    /**
     * A quiz's fixed questions in their order, then those that its random slots draw from.
     *
     * @param cm_info $cm
     * @return array The question ids, and whether the pools hold more than the limit.
     */
    public static function ids_in(cm_info $cm): array {
        global $CFG;
        require_once($CFG->libdir . '/questionlib.php');

        $loader = new random_question_loader(new qubaid_list([]));
        $fixed = $pooled = [];
        foreach (qbank_helper::get_question_structure($cm->instance, $cm->context) as $slot) {
            if ($slot->qtype === 'random') {
                $filter = $slot->filtercondition['filter'];
                $pooled += $loader->get_filtered_questions($filter, self::MAX_POOLED + 1, 0, ['id']);
            } else if ($slot->length && is_numeric($slot->questionid)) {
                $fixed[] = $slot->questionid;
            }
        }
        $pooled = array_diff(array_keys($pooled), $fixed);
        return [[...$fixed, ...array_slice($pooled, 0, self::MAX_POOLED)], count($pooled) > self::MAX_POOLED];
    }

    /**
     * Each question's stem, under the id of its bank entry, which stays the same through every edit.
     *
     * @param int[] $questionids
     * @param context $context
     * @return array[]
     */
    public static function export(array $questionids, context $context): array {
        global $DB;

        if (!$questionids) {
            return [];
        }
        [$in, $params] = $DB->get_in_or_equal($questionids);
        $questions = $DB->get_records_sql(
            "SELECT q.id, q.questiontext, q.questiontextformat, v.questionbankentryid
               FROM {question} q
               JOIN {question_versions} v ON v.questionid = q.id
              WHERE q.id $in",
            $params,
        );
        $stems = [];
        foreach (array_intersect($questionids, array_keys($questions)) as $id) {
            $question = $questions[$id];
            // Embedded answers and missing words are stored elsewhere, and leave a numbered gap here.
            $text = preg_replace('/\{#\d+\}|\[\[\d+\]\]/', '…', $question->questiontext);
            $stems[$question->questionbankentryid] = [
                'id' => $question->questionbankentryid,
                'html' => text::html($text, $question->questiontextformat, $context),
            ];
        }
        return array_values($stems);
    }

    /**
     * Describe what export() returns.
     *
     * @return external_multiple_structure
     */
    public static function structure(): external_multiple_structure {
        return new external_multiple_structure(new external_single_structure([
            'id' => new external_value(PARAM_INT, 'Question bank entry id'),
            'html' => new external_value(PARAM_RAW, 'The stem'),
        ]));
    }
}
