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

use assign;
use cm_info;
use core_availability\info_module;
use grade_item;
use stdClass;

/**
 * One assignment or quiz, and where each of some students stands in it.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class assessment {
    /** @var stdClass Its settings, without overrides. */
    private readonly stdClass $settings;

    /** @var ?assign Null for a quiz. */
    private readonly ?assign $assign;

    /** @var ?grade_item Its column in the gradebook. */
    private readonly ?grade_item $item;

    /** @var bool Whether anybody has dates of their own. */
    private readonly bool $overridden;

    /** @var int[] When each student first handed it in alone. */
    private readonly array $handedin;

    /** @var int[] Each student's extension. */
    private readonly array $extensions;

    /**
     * Constructor.
     *
     * @param cm_info $cm
     * @param gradebook $gradebook
     * @param int[] $userids
     */
    public function __construct(
        /** @var cm_info Its module. */
        public readonly cm_info $cm,
        /** @var gradebook The course's. */
        private readonly gradebook $gradebook,
        array $userids,
    ) {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/mod/assign/locallib.php');
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');

        $this->settings = $DB->get_record($cm->modname, ['id' => $cm->instance], '*', MUST_EXIST);
        $this->item = $gradebook->item_of($cm);
        [$among, $params] = $DB->get_in_or_equal($userids, onemptyitems: 0);
        $params[] = $cm->instance;
        if ($cm->modname === 'quiz') {
            $this->assign = null;
            $this->overridden = $DB->record_exists('quiz_overrides', ['quiz' => $cm->instance]);
            $this->extensions = [];
            $sql = "SELECT userid, MIN(timefinish)
                      FROM {quiz_attempts}
                     WHERE userid $among AND quiz = ? AND preview = 0 AND timefinish > 0 AND state <> 'abandoned'
                  GROUP BY userid";
        } else {
            $this->assign = new assign($cm->context, $cm, $cm->get_course());
            $this->overridden = $this->assign->has_overrides();
            $select = "userid $among AND assignment = ?";
            $this->extensions = $DB->get_records_select_menu('assign_user_flags', $select, $params, '', 'userid, extensionduedate');
            $sql = "SELECT userid, MIN(timemodified) FROM {assign_submission} WHERE $select AND status = 'submitted' GROUP BY userid";
        }
        $this->handedin = $DB->get_records_sql_menu($sql, $params);
    }

    /**
     * What is the same for everybody.
     *
     * @return array
     */
    public function describe(): array {
        $weight = $this->item ? $this->gradebook->weight($this->item) : 0;
        return [
            'id' => $this->cm->id,
            'modname' => $this->cm->modname,
            'name' => $this->cm->name,
            'weight' => $weight === null ? null : round($weight, 5),
            'due' => (int) ($this->assign ? ($this->settings->duedate ?: $this->settings->cutoffdate) : $this->settings->timeclose),
        ];
    }

    /**
     * A student's standing.
     *
     * @param int $userid
     * @return ?array Null if it does not apply to them.
     */
    public function of(int $userid): ?array {
        $due = $this->due($userid);
        $grade = $this->gradebook->score($this->item, $userid);
        $submitted = $this->submitted($userid);
        $isoffline = !empty($this->settings->nosubmissions);
        if (!$submitted && ($grade['score'] > 0 || $isoffline)) {
            // It was handed in outside Moodle, and nothing says that it was late.
            $submitted = min($grade['graded'], $due ?: PHP_INT_MAX);
        }
        $applies = $submitted || (!$isoffline && $this->is_expected($userid, $due));
        if (!$applies || $this->gradebook->is_excused($this->item, $userid)) {
            return null;
        }
        return ['module' => $this->cm->id, 'due' => $due, 'submitted' => $submitted] + $grade;
    }

    /**
     * Whether they can open it or, once it is due, only a date keeps them out.
     *
     * @param int $userid
     * @param int $due
     * @return bool
     */
    private function is_expected(int $userid, int $due): bool {
        if (get_fast_modinfo($this->cm->course, $userid)->get_cm($this->cm->id)->uservisible) {
            return true;
        }
        $conditions = $this->cm->availability . $this->cm->get_section_info()->availability;
        return $due && $due < time()
            && str_contains($conditions, '"type":"date"')
            && !preg_match('/"type":"(?!date"|group"|grouping")/', $conditions)
            && (new info_module($this->cm))->filter_user_list([$userid => (object) ['id' => $userid]]);
    }

    /**
     * Their own due date, with overrides and an extension.
     *
     * @param int $userid
     * @return int 0 if there is none.
     */
    private function due(int $userid): int {
        if (!$this->assign) {
            return (int) ($this->overridden ? quiz_update_effective_access(clone $this->settings, $userid) : $this->settings)->timeclose;
        }
        $own = $this->overridden ? $this->assign->override_exists($userid) : null;
        $due = ($own->duedate ?? $this->settings->duedate) ?: ($own->cutoffdate ?? $this->settings->cutoffdate);
        return (int) (($this->extensions[$userid] ?? 0) ?: $due);
    }

    /**
     * When they, or their team, first handed it in. A draft does not count.
     *
     * @param int $userid
     * @return int 0 if they have not.
     */
    private function submitted(int $userid): int {
        global $DB;

        if (empty($this->settings->teamsubmission)) {
            return (int) ($this->handedin[$userid] ?? 0);
        }
        return (int) $DB->get_field('assign_submission', 'MIN(timemodified)', [
            'assignment' => $this->cm->instance,
            'userid' => 0,
            'groupid' => $this->assign->get_submission_group($userid)->id ?? 0,
            'status' => 'submitted',
        ]);
    }
}
