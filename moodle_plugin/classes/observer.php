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
use core\event\base;

/**
 * Turns Moodle's events into notices.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class observer {
    /**
     * A quiz attempt started or ended. An exam in any course locks the tutor in all of the student's courses.
     *
     * @param base $event
     */
    public static function attempt_changed(base $event): void {
        if (courses::is_on($event->courseid) || courses::is_on_for_user($event->relateduserid)) {
            notice::ATTEMPTS->send_or_queue($event->relateduserid);
        }
    }

    /**
     * Material, people or groups changed.
     *
     * @param base $event
     */
    public static function course_changed(base $event): void {
        if ($event->courseid && courses::is_on($event->courseid)) {
            notice::COURSE_CHANGED->queue($event->courseid);
        }
    }

    /**
     * A discussion changed. Only announcements are material.
     *
     * @param base $event
     */
    public static function forum_changed(base $event): void {
        global $DB;

        if ($DB->record_exists('forum', ['id' => $event->other['forumid'], 'type' => 'news'])) {
            self::course_changed($event);
        }
    }

    /**
     * A course was copied, restored or imported into. Only a backup of this site names its original.
     *
     * @param base $event
     */
    public static function course_restored(base $event): void {
        $source = (int) ($event->other['originalcourseid'] ?? 0);
        $context = $source && $source != $event->courseid ? course_context::instance($source, IGNORE_MISSING) : false;
        // Anyone can edit a backup file, and the heir gets the original's questions with their answers.
        if ($context && has_capability('local/elatutor:manage', $context, $event->userid)) {
            notice::COURSE_COPIED->queue($event->courseid, ['source' => $source]);
        }
    }

    /**
     * A course was reset. It begins a new term only if its students were unenrolled.
     *
     * @param base $event
     */
    public static function course_reset(base $event): void {
        $unenrolled = (array) ($event->other['reset_options']['unenrol_users'] ?? []);
        if (array_intersect($unenrolled, array_keys(get_archetype_roles('student')))) {
            notice::COURSE_RESET->queue($event->courseid, ['at' => (int) $event->timecreated]);
        }
    }

    /**
     * A course was deleted.
     *
     * @param base $event
     */
    public static function course_deleted(base $event): void {
        courses::set($event->objectid, false);
    }
}
