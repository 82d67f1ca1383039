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
 * Upgrade steps.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

/**
 * Bring the two roles up to date. Moodle itself updates the services.
 *
 * @param int $oldversion
 * @return bool
 */
function xmldb_local_elatutor_upgrade($oldversion) {
    // Moodle would install new capabilities only after this function, too late to grant them.
    update_capabilities('local_elatutor');
    foreach (\local_elatutor\account::existing() as $account) {
        $account->define_role();
    }
    return true;
}
