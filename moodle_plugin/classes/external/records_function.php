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

namespace local_elatutor\external;

use core\context\system;
use core_external\external_api;

/**
 * A function that only the records account may call.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
abstract class records_function extends external_api {
    /**
     * Refuse any other caller. The check is site-wide, so that a hidden course gets an answer and not an error.
     */
    protected static function require_records_account(): void {
        self::validate_context(system::instance());
        require_capability('local/elatutor:readrecords', system::instance());
    }

    /**
     * Refuse a call that names too many users.
     *
     * @param int $most
     * @param int[] $userids
     */
    protected static function require_at_most(int $most, array $userids): void {
        if (count($userids) > $most) {
            throw new \invalid_parameter_exception("At most $most users.");
        }
    }
}
