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

/**
 * Callbacks that Moodle finds by name.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_elatutor\restricted;

/**
 * Add the tutor's page to a course's navigation.
 *
 * @param navigation_node $navigation
 * @param stdClass $course
 * @param context $context
 */
function local_elatutor_extend_navigation_course(navigation_node $navigation, stdClass $course, context $context): void {
    if ($course->id != SITEID && has_any_capability(['local/elatutor:manage', 'local/elatutor:viewconsole'], $context)) {
        $url = new moodle_url('/local/elatutor/course.php', ['id' => $course->id]);
        $navigation->add(get_string('pluginname', 'local_elatutor'), $url, navigation_node::TYPE_SETTING, null, 'local_elatutor');
    }
}

/**
 * Serve a file of a restricted module to the records account.
 *
 * @param ?stdClass $course
 * @param ?stdClass $cm
 * @param context $context
 * @param string $filearea
 * @param string[] $args The item id, then the file's path.
 * @return bool False if there is no such file. Otherwise it does not return.
 */
function local_elatutor_pluginfile($course, $cm, $context, $filearea, $args): bool {
    require_capability('local/elatutor:readrecords', context_system::instance());
    if ($context->contextlevel != CONTEXT_MODULE || $filearea !== 'restricted') {
        return false;
    }

    $path = '/' . implode('/', array_slice($args, 1));
    foreach (restricted::of(get_fast_modinfo($course)->get_cm($cm->id))?->files() ?? [] as $file) {
        if ($file->get_filepath() . $file->get_filename() === $path) {
            send_stored_file($file, 0, 0, true);
        }
    }
    return false;
}
