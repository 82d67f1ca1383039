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

namespace local_elatutor\output;

use local_elatutor\courses;
use local_elatutor\ticket;
use local_elatutor\widget;
use moodle_url;

/**
 * The tutor's tab in a course in the mobile app.
 *
 * It opens chat.php in the app's browser and not in a frame. In a frame Moodle's cookie would be a third party's,
 * which iOS withholds, and the chat would have to let any page on localhost frame it, as that is the app's origin.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class mobile {
    /**
     * The courses that have the tab. The app asks at sign-in, and when its list of courses is refreshed.
     *
     * @return array
     */
    public static function init(): array {
        $on = array_intersect_key(enrol_get_my_courses(), array_flip(courses::ids()));
        $ids = array_keys(array_filter($on, ticket::is_available(...)));
        // The app keeps this answer, so an attempt is left to the tab: hiding it here would outlast the quiz.
        return ['restrict' => ['courses' => $ids], 'disabled' => !$ids];
    }

    /**
     * What the tab shows. It holds no ticket, since the app keeps a copy.
     *
     * @param array $args From the app, with the courseid.
     * @return array
     */
    public static function course_tab(array $args): array {
        global $OUTPUT;

        $course = get_course(clean_param($args['courseid'] ?? 0, PARAM_INT));
        require_login($course, false, null, false, true);
        $available = ticket::is_available($course);
        $html = $OUTPUT->render_from_template('local_elatutor/mobile_tab', [
            'available' => $available,
            'locked' => $available && widget::is_locked(),
            'url' => (new moodle_url('/local/elatutor/chat.php', ['id' => $course->id]))->out(false),
        ]);
        return ['templates' => [['id' => 'main', 'html' => $html]]];
    }
}
