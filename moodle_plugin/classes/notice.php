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

namespace local_elatutor;

use core\task\manager;
use moodle_exception;

/**
 * What the plugin tells the tutor. A notice is composed when it is sent, so a late retry never brings old news.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
enum notice: string {
    case ATTEMPTS = 'attempts';
    case COURSE_CHANGED = 'course.changed';
    case COURSE_COPIED = 'course.copied';
    case COURSE_RESET = 'course.reset';
    case COURSE_SWITCHED = 'course.switched';

    /**
     * Send it and wait for the answer.
     *
     * @param int $id The user's for attempts, otherwise the course's.
     * @param int $timeout In seconds.
     * @param array $facts What only the event knew: a copy's source, or when a reset was.
     * @return mixed The decoded answer.
     * @throws moodle_exception If the tutor does not accept it.
     */
    public function send(int $id, int $timeout, array $facts = []): mixed {
        $fields = match ($this) {
            self::ATTEMPTS => ['user' => $id, 'attempts' => attempts::in_progress($id)],
            self::COURSE_CHANGED => ['course' => $id],
            self::COURSE_COPIED => courses::describe(get_course($id)),
            self::COURSE_RESET => ['course' => $id, 'newcomers' => courses::enrolled_since($id, $facts['at'])],
            self::COURSE_SWITCHED => courses::describe(get_course($id)) + ['enabled' => courses::is_on($id)],
        };
        return tutor::post(['type' => $this->value] + $fields + $facts, $timeout);
    }

    /**
     * Send it at once, and leave it to cron if that fails.
     *
     * @param int $id The user's for attempts, otherwise the course's.
     * @return bool Whether the tutor has it.
     */
    public function send_or_queue(int $id): bool {
        // One request can end hundreds of attempts, and must not wait for a silent tutor on each.
        static $quietuntil = 0;

        if (time() >= $quietuntil) {
            try {
                $this->send($id, tutor::BRIEF_TIMEOUT);
                return true;
            } catch (moodle_exception) {
                $quietuntil = time() + MINSECS;
            }
        }
        $this->queue($id);
        return false;
    }

    /**
     * Have the next cron run send it, once however often it is queued.
     *
     * @param int $id The user's for attempts, otherwise the course's.
     * @param array $facts As for send().
     */
    public function queue(int $id, array $facts = []): void {
        $task = new task\send_notice();
        $task->set_custom_data(['type' => $this->value, 'id' => $id, 'facts' => $facts]);
        $task->set_next_run_time(time());
        manager::reschedule_or_queue_adhoc_task($task);
    }
}
