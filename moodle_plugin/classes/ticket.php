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
use core\session\manager;
use core_date;
use Firebase\JWT\JWT;
use stdClass;

/**
 * Short-lived signed statements of who is signed in to Moodle.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class ticket {
    /** @var string The audience of the widget's tickets. */
    public const CHAT = 'ela-chat';

    /** @var string The audience of tickets to the console. */
    public const CONSOLE = 'ela-console';

    /** @var int In seconds. */
    private const LIFETIME = 5 * MINSECS;

    /**
     * Whether the current user may have one. Being logged in as a student must not open that student's conversations.
     *
     * @param stdClass $course
     * @return bool
     */
    public static function is_available(stdClass $course): bool {
        if (!isloggedin() || isguestuser() || manager::is_loggedinas() || !courses::is_on($course->id)) {
            return false;
        }
        $context = course_context::instance($course->id);
        $isvisitingstaff = is_viewing($context) && self::role($context) !== 'student';
        return (is_enrolled($context, onlyactive: true) || $isvisitingstaff) && tutor::is_connected();
    }

    /**
     * Sign one for the current user.
     *
     * @param stdClass $course
     * @param string $audience
     * @return string
     */
    public static function issue(stdClass $course, string $audience): string {
        global $CFG, $USER;

        $now = time();
        $role = self::role(course_context::instance($course->id));
        $claims = [
            'iss' => $CFG->wwwroot,
            'aud' => $audience,
            'sub' => (string) $USER->id,
            'username' => $USER->username,
            'name' => fullname($USER),
            'email' => $role === 'student' ? '' : $USER->email,
            ...courses::describe($course),
            'role' => $role,
            'lang' => current_language(),
            'tz' => core_date::get_user_timezone(),
            'iat' => $now,
            'exp' => $now + self::LIFETIME,
            'jti' => bin2hex(random_bytes(16)),
        ];
        return JWT::encode($claims, tutor::signing_key(), 'HS256');
    }

    /**
     * The current user's role, in the tutor's words.
     *
     * @param course_context $context
     * @return string
     */
    private static function role(course_context $context): string {
        return match (true) {
            has_capability('local/elatutor:manage', $context) => 'teacher',
            has_capability('local/elatutor:viewconsole', $context) => 'assistant',
            default => 'student',
        };
    }
}
