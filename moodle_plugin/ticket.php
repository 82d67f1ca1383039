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
 * Gives the widget a fresh ticket. A refusal is an HTTP status, where Moodle's own errors would be 200.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_elatutor\ticket;

define('AJAX_SCRIPT', true);
define('NO_SESSION_UPDATE', true); // An open chat must not keep an idle Moodle session alive.

require(__DIR__ . '/../../config.php');

header('Content-Type: application/json; charset=utf-8');
header('Cache-Control: no-store');

if ($_SERVER['REQUEST_METHOD'] !== 'POST') {
    header('Allow: POST', true, 405);
    exit;
}

try {
    $course = get_course(required_param('id', PARAM_INT));
    require_login($course, false, null, false, true);
    require_sesskey();
    if (!ticket::is_available($course)) {
        throw new moodle_exception('noticket', 'local_elatutor');
    }
    echo json_encode(['ticket' => ticket::issue($course, ticket::CHAT)]);
} catch (moodle_exception $e) {
    http_response_code(isloggedin() ? 403 : 401);
    echo json_encode(['errorcode' => $e->errorcode]);
}
