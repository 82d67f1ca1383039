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
use local_elatutor\privacy\requests;

/**
 * Sends one erasure. Unlike a notice it is never given up, since no later sync would make up for it.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class send_erasure extends adhoc_task {
    #[\Override]
    public function get_name(): string {
        return get_string('senderasure', 'local_elatutor');
    }

    #[\Override]
    public function execute(): void {
        // Moodle takes one off when this throws, and tries again within a day.
        $this->set_attempts_available(max(2, $this->get_attempts_available()));
        requests::send((array) $this->get_custom_data());
    }
}
