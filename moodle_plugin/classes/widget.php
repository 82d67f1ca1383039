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
    /** @var string The fragment with which a link opens the chat. */
    public const ANCHOR = 'ela-tutor';

    /**
     * Add the script, if this page and this user should have it.
     *
     * @param before_footer_html_generation $hook
     */
    public static function add_to_page(before_footer_html_generation $hook): void {
        global $PAGE;

        $iscoursepage = in_array($PAGE->pagelayout, ['course', 'incourse']) && $PAGE->course->id != SITEID;
        if ($iscoursepage && ticket::is_available($PAGE->course) && !self::is_locked()) {
            $hook->add_html(self::script());
        }
    }

    /**
     * The script's tag for the current page.
     *
     * @param bool $alone Whether the chat is all that the page holds.
     * @return string
     */
    public static function script(bool $alone = false): string {
        global $PAGE;

        $ticketurl = new moodle_url('/local/elatutor/ticket.php', ['id' => $PAGE->course->id, 'sesskey' => sesskey()]);
        $words = [];
        foreach (['language', 'open', 'panel', 'close', 'enlarge', 'shrink'] as $name) {
            $words[$name] = get_string("widget_$name", 'local_elatutor');
        }
        return html_writer::tag('script', '', [
            'async' => 'async',
            'src' => tutor::url('/static/chat/widget.js'),
            'data-ticket-url' => $ticketurl->out(false),
            'data-lang' => current_language(),
            'data-words' => json_encode($words),
            'data-title' => text::plain($PAGE->cm?->name ?? $PAGE->course->fullname, $PAGE->context),
            'data-module' => $PAGE->cm?->id,
            'data-alone' => $alone ? 'true' : null,
        ]);
    }

    /**
     * Whether a quiz attempt keeps the chat from the current user. It does unless the tutor says otherwise.
     *
     * @return bool
     */
    public static function is_locked(): bool {
        global $USER;

        if (!attempts::in_progress($USER->id)) {
            return false;
        }
        try {
            $answer = notice::ATTEMPTS->send($USER->id, tutor::BRIEF_TIMEOUT);
        } catch (moodle_exception) {
            return true;
        }
        return ($answer['locked'] ?? true) !== false;
    }
}
