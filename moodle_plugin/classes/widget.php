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

use core\hook\output\before_footer_html_generation;
use html_writer;
use moodle_exception;
use moodle_url;

/**
 * Puts the chat on course and activity pages.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class widget {
    /**
     * Add the script, if this page and this user should have it.
     *
     * @param before_footer_html_generation $hook
     */
    public static function add_to_page(before_footer_html_generation $hook): void {
        global $PAGE, $USER;

        $iscoursepage = in_array($PAGE->pagelayout, ['course', 'incourse']) && $PAGE->course->id != SITEID;
        if (!$iscoursepage || !ticket::is_available($PAGE->course) || self::is_locked($USER->id)) {
            return;
        }

        $ticketurl = new moodle_url('/local/elatutor/ticket.php', ['id' => $PAGE->course->id, 'sesskey' => sesskey()]);
        $hook->add_html(html_writer::tag('script', '', [
            'async' => 'async',
            'src' => tutor::url('/static/chat/widget.js'),
            'data-ticket-url' => $ticketurl->out(false),
            'data-lang' => current_language(),
            'data-title' => text::plain($PAGE->cm?->name ?? $PAGE->course->fullname, $PAGE->context),
            'data-module' => $PAGE->cm?->id,
        ]));
    }

    /**
     * Whether a quiz attempt keeps the chat away. It does unless the tutor says otherwise.
     *
     * @param int $userid
     * @return bool
     */
    private static function is_locked(int $userid): bool {
        if (!attempts::in_progress($userid)) {
            return false;
        }
        try {
            $answer = notice::ATTEMPTS->send($userid, tutor::BRIEF_TIMEOUT);
        } catch (moodle_exception) {
            return true;
        }
        return ($answer['locked'] ?? true) !== false;
    }
}
