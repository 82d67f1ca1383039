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
 * Site administration pages.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

if ($hassiteconfig) {
    $connecturl = new moodle_url('/local/elatutor/connect.php');

    $settings = new admin_settingpage('local_elatutor', new lang_string('pluginname', 'local_elatutor'));
    $settings->add(new admin_setting_configtext(
        'local_elatutor/url',
        new lang_string('url', 'local_elatutor'),
        new lang_string('url_desc', 'local_elatutor', $connecturl->out()),
        '',
        '/^(https?:\/\/[^\s\/?#@]+(\/[^\s?#]*)?)?\z/',
        50,
    ));
    $ADMIN->add('localplugins', $settings);
    $ADMIN->add('localplugins', new admin_externalpage(
        'local_elatutor_connect',
        new lang_string('connect', 'local_elatutor'),
        $connecturl,
    ));
}
