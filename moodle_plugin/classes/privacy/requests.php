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

namespace local_elatutor\privacy;

use core\task\manager;
use local_elatutor\task\send_erasure;
use local_elatutor\tutor;
use moodle_exception;

/**
 * The privacy requests that the tutor answers.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class requests {
    /** @var int Seconds. These run in cron, and a whole course takes a while to erase. */
    private const TIMEOUT = 300;

    /** @var int[] Seconds before each further try at an export, which Moodle cannot put off. */
    private const PAUSES = [5, 20, 60];

    /**
     * A ZIP of a user's data.
     *
     * @param array $scope
     * @return string Empty if the tutor holds nothing.
     * @throws moodle_exception If the last try fails too.
     */
    public static function export(array $scope): string {
        $request = ['type' => 'privacy.export'] + $scope;
        foreach (self::PAUSES as $pause) {
            try {
                return self::send($request);
            } catch (moodle_exception) {
                sleep($pause);
            }
        }
        return self::send($request);
    }

    /**
     * Those about whom the tutor holds something in a course.
     *
     * @param int $courseid
     * @return int[] While it is away, all who are enrolled.
     */
    public static function users_in(int $courseid): array {
        try {
            return json_decode(self::send(['type' => 'privacy.users', 'course' => $courseid]), true)['users'];
        } catch (moodle_exception) {
            return \local_elatutor\courses::enrolled_since($courseid, 0);
        }
    }

    /**
     * Have cron send an erasure until the tutor confirms it.
     *
     * @param array $request
     */
    public static function erase(array $request): void {
        if (tutor::is_connected()) {
            $task = new send_erasure();
            $task->set_custom_data($request);
            manager::queue_adhoc_task($task, true);
        }
    }

    /**
     * Send a request and wait for the answer.
     *
     * @param array $request
     * @return string
     * @throws moodle_exception If the tutor does not accept it.
     */
    public static function send(array $request): string {
        return tutor::exchange('/webhooks/moodle/privacy', $request, self::TIMEOUT);
    }
}
