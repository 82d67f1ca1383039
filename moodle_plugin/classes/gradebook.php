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
use stdClass;

/**
 * A course's weights, and some students' grades as far as each may see them.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class gradebook {
    /** @var grade_item[] By id. */
    private readonly array $items;

    /** @var grade_grade[][] By user and item. */
    private array $grades = [];

    /**
     * Constructor.
     *
     * @param stdClass $course
     * @param int[] $userids
     */
    public function __construct(
        /** @var stdClass The course. */
        private readonly stdClass $course,
        array $userids,
    ) {
        global $CFG, $DB;
        require_once($CFG->libdir . '/gradelib.php');

        $this->items = grade_item::fetch_all(['courseid' => $course->id]) ?: [];
        [$among, $params] = $DB->get_in_or_equal($userids, onemptyitems: 0);
        $select = "userid $among AND itemid IN (SELECT id FROM {grade_items} WHERE courseid = ?)";
        foreach ($DB->get_records_select('grade_grades', $select, [...$params, $course->id]) as $row) {
            $grade = new grade_grade($row, false);
            $grade->grade_item = $this->items[$row->itemid];
            $this->grades[$row->userid][$row->itemid] = $grade;
        }
    }

    /**
     * A module's column.
     *
     * @param cm_info $cm
     * @return ?grade_item
     */
    public function item_of(cm_info $cm): ?grade_item {
        foreach ($this->items as $item) {
            if ($item->itemmodule === $cm->modname && $item->iteminstance == $cm->instance && $item->itemnumber == 0) {
                return $item;
            }
        }
        return null;
    }

    /**
     * A column's share of the course total, once everything has been graded.
     *
     * @param grade_item $item
     * @return ?float Null under a median, a mode, the lowest or highest grade, or a formula.
     */
    public function weight(grade_item $item): ?float {
        if ($item->is_course_item()) {
            return $item->is_calculated() ? null : 1.0;
        }
        $category = $item->get_parent_category();
        $weigh = fn(grade_item $each) => match ((int) $category->aggregation) {
            GRADE_AGGREGATE_SUM => (float) $each->aggregationcoef2,
            GRADE_AGGREGATE_WEIGHTED_MEAN => (float) $each->aggregationcoef,
            GRADE_AGGREGATE_WEIGHTED_MEAN2 => $each->grademax - $each->grademin,
            GRADE_AGGREGATE_MEAN, GRADE_AGGREGATE_EXTRACREDIT_MEAN => 1.0,
            default => 0.0,
        };
        $total = $category->get_grade_item();
        $parts = array_map($weigh, array_intersect_key($this->items, array_flip($total->depends_on())));
        $share = $total->is_calculated() || array_sum($parts) <= 0 ? null : $this->weight($total);
        return $share === null ? null : $share * ($parts[$item->id] ?? 0) / array_sum($parts);
    }

    /**
     * Whether a teacher has excused the student from it.
     *
     * @param ?grade_item $item
     * @param int $userid
     * @return bool
     */
    public function is_excused(?grade_item $item, int $userid): bool {
        return !empty($this->grades[$userid][$item?->id]->excluded);
    }

    /**
     * The student's `score`, from 0 to 1, and since when they could know it (`graded`).
     *
     * @param ?grade_item $item
     * @param int $userid
     * @return array Null and 0 if there is none that they may see.
     */
    public function score(?grade_item $item, int $userid): array {
        $grade = $this->grades[$userid][$item?->id] ?? null;
        if ($grade?->finalgrade === null || !$this->course->showgrades || $grade->is_hidden() || $item->grademax <= $item->grademin) {
            return ['score' => null, 'graded' => 0];
        }
        $score = ($grade->finalgrade - $item->grademin) / ($item->grademax - $item->grademin);
        // Where `hidden` is not 0, it is the date until which the grade was hidden.
        return ['score' => round(max(0, min(1, $score)), 4), 'graded' => (int) max($grade->timemodified, $grade->hidden, $item->hidden)];
    }

    /**
     * Whether the course total reaches its grade to pass or, where none is set, half of its maximum.
     *
     * @param int $userid
     * @return ?bool Null if it is out of date, or would tell of a hidden grade.
     */
    public function has_passed(int $userid): ?bool {
        $total = current(array_filter($this->items, fn($item) => $item->is_course_item()));
        $grades = array_filter($this->grades[$userid] ?? [], fn($grade) => $grade->finalgrade !== null);
        $hidden = array_filter($grades, fn($grade) => $grade->is_hidden());
        if (!$total || $total->needsupdate || $total->is_hidden() || $hidden || !$this->course->showgrades) {
            return null;
        }
        $mark = $total->gradepass > 0 ? $total->gradepass : ($total->grademin + $total->grademax) / 2;
        return isset($grades[$total->id]) && $grades[$total->id]->finalgrade >= $mark;
    }
}
