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

use core\event\course_module_completion_updated;
use logstore_standard\log\store;
use stdClass;

/**
 * What students did in a browser, from the standard log. A position in the log is the id of a row.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class activity {
    /** @var int How many rows of the log one call reads. */
    private const PAGE = 2000;

    /** @var string Not cron, a restore, a web service, or someone who has used "Log in as". */
    private const IN_PERSON = "origin = 'web' AND realuserid IS NULL AND anonymous = 0";

    /** @var string The name of the event that a change of completion logs. */
    private const COMPLETION = '\\' . course_module_completion_updated::class;

    /**
     * Whether the site keeps the standard log.
     *
     * @return bool
     */
    public static function is_logged(): bool {
        return in_array('logstore_standard', explode(',', (string) get_config('tool_log', 'enabled_stores')));
    }

    /**
     * The position of the newest row.
     *
     * @return int
     */
    public static function end(): int {
        global $DB;

        return (int) $DB->get_field_sql('SELECT MAX(id) FROM {logstore_standard_log}');
    }

    /**
     * The courses with the tutor in which somebody used an activity between two positions.
     *
     * @param int $after
     * @param int $end
     * @return int[]
     */
    public static function courses_between(int $after, int $end): array {
        global $DB;

        $sql = "SELECT DISTINCT courseid
                  FROM {logstore_standard_log}
                 WHERE id > ? AND id <= ? AND contextlevel = ? AND " . self::IN_PERSON . "
                       AND courseid IN (SELECT courseid FROM {local_elatutor_course})";
        return array_map('intval', $DB->get_fieldset_sql($sql, [$after, $end, CONTEXT_MODULE]));
    }

    /**
     * One page of some students' events in a course.
     *
     * @param int $courseid
     * @param int[] $userids At least one.
     * @param int $after
     * @return array The `events`, the `cursor` to go on from, and whether there are `more`.
     */
    public static function page(int $courseid, array $userids, int $after): array {
        global $DB;

        $after = $after > self::end() ? 0 : $after; // The site was restored from an older backup.
        $settled = self::settled();
        [$actor, $actors] = $DB->get_in_or_equal($userids);
        $select = "courseid = ? AND id > ? AND " . self::IN_PERSON . "
                   AND ((eventname <> ? AND userid $actor) OR (eventname = ? AND relateduserid $actor))";
        $params = [$courseid, $after, self::COMPLETION, ...$actors, self::COMPLETION, ...$actors];
        $fields = 'id, eventname, component, crud, contextlevel, contextinstanceid, userid, relateduserid, other, timecreated';
        $rows = $DB->get_records_select('logstore_standard_log', $select, $params, 'id', $fields, 0, self::PAGE);

        $modules = get_fast_modinfo($courseid)->get_cms();
        $events = [];
        foreach ($rows as $row) {
            $cm = $row->contextlevel == CONTEXT_MODULE ? $modules[$row->contextinstanceid] ?? null : null;
            $module = $cm?->visible ? (int) $cm->id : 0;
            if ($kind = self::kind($row, $module)) {
                $user = (int) ($kind === 'completed' ? $row->relateduserid : $row->userid);
                $event = ['user' => $user, 'kind' => $kind, 'module' => $module, 'time' => (int) $row->timecreated];
                $events[implode(' ', $event)] = $event;
            }
        }
        $more = count($rows) === self::PAGE;
        return ['events' => array_values($events), 'cursor' => $more ? array_key_last($rows) : max($after, $settled), 'more' => $more];
    }

    /**
     * The position of a minute ago. Rows can become visible out of order, so newer ones are sent again.
     *
     * @return int
     */
    private static function settled(): int {
        global $DB;

        $old = [time() - MINSECS];
        $rows = $DB->get_records_select('logstore_standard_log', 'timecreated < ?', $old, 'timecreated DESC, id DESC', 'id', 0, 1);
        return (int) array_key_first($rows);
    }

    /**
     * What a row means for the tutor.
     *
     * @param stdClass $row
     * @param int $module 0 outside a module, and in one that is now hidden or deleted.
     * @return ?string Null if nothing.
     */
    private static function kind(stdClass $row, int $module): ?string {
        if ($row->eventname === self::COMPLETION) {
            $state = ((array) store::decode_other($row->other))['completionstate'] ?? null;
            return $module && in_array($state, coursework::COMPLETE) ? 'completed' : null;
        }
        if ($row->component === 'mod_forum') {
            return 'forum';
        }
        $iswork = str_starts_with($row->component, 'assign') || in_array($row->component, ['mod_assign', 'mod_quiz']);
        return $module && $row->crud === 'r' && !$iswork ? 'view' : 'other';
    }
}
