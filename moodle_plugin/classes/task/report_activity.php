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

use core\task\scheduled_task;
use local_elatutor\activity;
use local_elatutor\tutor;
use moodle_exception;

/**
 * Tells the tutor which courses have new activity. Unlike an observer, it adds nothing to a student's page load.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class report_activity extends scheduled_task {
    #[\Override]
    public function get_name(): string {
        return get_string('reportactivity', 'local_elatutor');
    }

    #[\Override]
    public function execute(): void {
        if (!tutor::is_connected() || !activity::is_logged()) {
            return;
        }
        $end = activity::end();
        $courses = activity::courses_between((int) (get_config('local_elatutor', 'reported') ?: $end), $end);
        set_config('reported', $end, 'local_elatutor');
        if (!$courses) {
            return;
        }
        try {
            tutor::post(['type' => 'activity', 'courses' => $courses], tutor::PATIENT_TIMEOUT);
        } catch (moodle_exception $e) {
            // Moodle would put a failed task off for up to a day. The tutor catches up at its next reading.
            mtrace($e->getMessage());
        }
    }
}
