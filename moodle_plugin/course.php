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
 * Where a teacher switches the tutor on or off, and where any of the staff leave for its console.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use core\output\notification;
use local_elatutor\courses;
use local_elatutor\notice;
use local_elatutor\ticket;
use local_elatutor\tutor;

require(__DIR__ . '/../../config.php');

$course = get_course(required_param('id', PARAM_INT));
$action = optional_param('action', '', PARAM_ALPHA);

$PAGE->set_url('/local/elatutor/course.php', ['id' => $course->id]);
require_login($course, false);
$context = context_course::instance($course->id);
$mayswitch = has_capability('local/elatutor:manage', $context);
if (!$mayswitch) {
    require_capability('local/elatutor:viewconsole', $context);
}
if ($course->id == SITEID) {
    throw new moodle_exception('invalidcourseid');
}

if ($action === 'console' && confirm_sesskey() && ticket::is_available($course)) {
    // Not redirect(), which can print the address, and the ticket with it, in a page.
    header('Location: ' . tutor::url('/admin/enter#ticket=' . ticket::issue($course, ticket::CONSOLE)), true, 303);
    exit;
}
if (in_array($action, ['on', 'off']) && confirm_sesskey()) {
    require_capability('local/elatutor:manage', $context);
    courses::set($course->id, $action === 'on');
    if (!notice::COURSE_SWITCHED->send_or_queue($course->id)) {
        \core\notification::warning(get_string('switchqueued', 'local_elatutor'));
    }
    redirect($PAGE->url);
}

$PAGE->set_pagelayout('incourse');
$PAGE->set_title(get_string('pluginname', 'local_elatutor'));
$PAGE->set_heading($course->fullname);

$button = fn(string $action, string $type) => $OUTPUT->single_button(
    new moodle_url($PAGE->url, ['action' => $action]),
    get_string("action_$action", 'local_elatutor'),
    'post',
    ['type' => $type],
);

echo $OUTPUT->header();
echo $OUTPUT->heading(get_string('pluginname', 'local_elatutor'));
if (!tutor::is_connected()) {
    echo $OUTPUT->notification(get_string('notconnected', 'local_elatutor'), notification::NOTIFY_WARNING, false);
} else if (courses::is_on($course->id)) {
    echo html_writer::tag('p', get_string('ison', 'local_elatutor'));
    echo ticket::is_available($course) ? $button('console', 'primary') : '';
    echo $mayswitch ? $button('off', 'secondary') : '';
} else {
    echo html_writer::tag('p', get_string('isoff', 'local_elatutor'));
    echo $mayswitch ? $button('on', 'primary') : '';
}
echo $OUTPUT->footer();
