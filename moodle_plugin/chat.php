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
 * The chat as a whole page, which the mobile app opens in its own browser.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_elatutor\ticket;
use local_elatutor\widget;

require(__DIR__ . '/../../config.php');

$course = get_course(required_param('id', PARAM_INT));
$PAGE->set_url('/local/elatutor/chat.php', ['id' => $course->id]);
require_login($course, false);
$PAGE->set_pagelayout('embedded');
$PAGE->set_title(get_string('widget_panel', 'local_elatutor'));

if (!ticket::is_available($course)) {
    $content = $OUTPUT->notification(get_string('noticket', 'local_elatutor'), 'info', false);
} else if (widget::is_locked()) {
    $content = $OUTPUT->notification(get_string('locked', 'local_elatutor'), 'info', false);
} else {
    // The chat covers these words once it has loaded.
    $content = html_writer::tag('p', get_string('loading', 'local_elatutor'), ['class' => 'p-3']) . widget::script(alone: true);
}

echo $OUTPUT->header();
echo $content;
echo $OUTPUT->footer();
