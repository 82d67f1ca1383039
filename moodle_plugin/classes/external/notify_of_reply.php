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

namespace local_elatutor\external;

use core\context\course as course_context;
use core\message\message;
use core_external\external_function_parameters;
use core_external\external_single_structure;
use core_external\external_value;
use core_user;
use local_elatutor\courses;
use local_elatutor\text;
use local_elatutor\widget;
use moodle_url;
use stdClass;

/**
 * Tells a student that a teacher has replied. The wording is fixed, so the token cannot be used to write to anyone.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class notify_of_reply extends records_function {
    /**
     * Describe the arguments.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'courseid' => new external_value(PARAM_INT, 'Course id'),
            'userid' => new external_value(PARAM_INT, 'User id'),
        ]);
    }

    /**
     * Send the notification, if the user can follow its link to the tutor.
     *
     * @param int $courseid
     * @param int $userid
     * @return array
     */
    public static function execute(int $courseid, int $userid): array {
        global $DB;

        self::validate_parameters(self::execute_parameters(), ['courseid' => $courseid, 'userid' => $userid]);
        self::require_records_account();

        $user = $DB->get_record('user', ['id' => $userid, 'deleted' => 0, 'suspended' => 0]);
        if (!$user || !courses::is_on($courseid)) {
            return ['sent' => false];
        }
        $course = get_course($courseid);
        if (!is_enrolled(course_context::instance($courseid), $user, '', true) || !can_access_course($course, $user, '', true)) {
            return ['sent' => false];
        }

        // Forced, so that a course's multilingual name follows the student too.
        $previous = force_current_language($user->lang);
        try {
            $message = self::message($course, $user);
        } finally {
            force_current_language($previous);
        }
        return ['sent' => (bool) message_send($message)];
    }

    /**
     * The notification, in the current language.
     *
     * @param stdClass $course
     * @param stdClass $user
     * @return message
     */
    private static function message(stdClass $course, stdClass $user): message {
        $name = text::plain($course->fullname, course_context::instance($course->id));
        $url = (new moodle_url('/course/view.php', ['id' => $course->id], widget::ANCHOR))->out(false);
        $body = get_string('reply_body', 'local_elatutor', $name);

        $message = new message();
        $message->component = 'local_elatutor';
        $message->name = 'reply';
        $message->notification = 1;
        $message->courseid = $course->id;
        $message->userfrom = core_user::get_noreply_user();
        $message->userto = $user;
        $message->subject = $message->smallmessage = get_string('reply_subject', 'local_elatutor');
        $message->fullmessage = "$body\n\n$url";
        $message->fullmessageformat = FORMAT_PLAIN;
        $message->fullmessagehtml = '';
        $message->contexturl = $url;
        $message->contexturlname = get_string('widget_panel', 'local_elatutor');
        return $message;
    }

    /**
     * Describe the answer.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'sent' => new external_value(PARAM_BOOL, 'False if the user cannot use the tutor in the course'),
        ]);
    }
}
