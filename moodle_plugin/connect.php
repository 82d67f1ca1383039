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
 * The administrator's one button: prepares web services for the tutor and shows what its operator needs.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_elatutor\account;
use local_elatutor\tutor;

require(__DIR__ . '/../../config.php');
require_once($CFG->libdir . '/adminlib.php');

admin_externalpage_setup('local_elatutor_connect');

if (tutor::url('') === '') {
    redirect(new moodle_url('/admin/settings.php', ['section' => 'local_elatutor']), get_string('nourl', 'local_elatutor'));
}

if (data_submitted()) {
    require_sesskey();
    set_config('enablewebservices', 1);
    \core\plugininfo\webservice::enable_plugin('rest', 1);
    $lines = [
        'MOODLE_URL=' . $CFG->wwwroot,
        'MOODLE_TOKEN=' . account::RECORDS->provide(),
        'MOODLE_CONTENT_TOKEN=' . account::CONTENT->provide(),
    ];
    $content = html_writer::tag('p', get_string('connect_done', 'local_elatutor'))
        . html_writer::tag('pre', s(implode("\n", $lines)), ['class' => 'border rounded p-3']);
} else {
    $content = html_writer::tag('p', get_string('connect_desc', 'local_elatutor'))
        . $OUTPUT->single_button($PAGE->url, get_string('connect_button', 'local_elatutor'), 'post', ['type' => 'primary']);
}

echo $OUTPUT->header();
echo $OUTPUT->heading(get_string('connect', 'local_elatutor'));
if ($fault = tutor::fault()) {
    $details = ['url' => s(tutor::url('')), 'fault' => s($fault)];
    echo $OUTPUT->notification(get_string('unreachable', 'local_elatutor', $details), 'warning', false);
}
echo $content;
echo $OUTPUT->footer();
