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

namespace local_elatutor\task;

use core\task\adhoc_task;
use local_elatutor\notice;
use local_elatutor\tutor;
use moodle_exception;

/**
 * Sends one notice. When that fails, Moodle runs the task again at growing intervals.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class send_notice extends adhoc_task {
    #[\Override]
    public function get_name(): string {
        return get_string('sendnotice', 'local_elatutor');
    }

    #[\Override]
    public function execute(): void {
        global $DB;

        $data = $this->get_custom_data();
        $notice = notice::from($data->type);
        $subjectexists = $DB->record_exists($notice === notice::ATTEMPTS ? 'user' : 'course', ['id' => $data->id]);
        if (!$subjectexists || !tutor::is_connected()) {
            return;
        }
        try {
            $notice->send($data->id, tutor::PATIENT_TIMEOUT, (array) ($data->facts ?? []));
        } catch (moodle_exception $e) {
            if ($this->get_attempts_available() > 1) {
                throw $e;
            }
            // Moodle keeps a task that has failed for good, and would take each later notice for its duplicate.
            mtrace('Giving up. ' . $e->getMessage());
        }
    }
}
