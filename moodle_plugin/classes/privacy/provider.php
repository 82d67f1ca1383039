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

use core_privacy\local\metadata\collection;
use core_privacy\local\request\approved_contextlist;
use core_privacy\local\request\approved_userlist;
use core_privacy\local\request\contextlist;
use core_privacy\local\request\userlist;

/**
 * Declares what reaches the tutor. The plugin keeps no personal data itself: Moodle exports and deletes its notifications.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class provider implements
    \core_privacy\local\metadata\provider,
    \core_privacy\local\request\core_userlist_provider,
    \core_privacy\local\request\plugin\provider {
    #[\Override]
    public static function get_metadata(collection $collection): collection {
        $collection->add_subsystem_link('core_message', [], 'privacy:metadata:core_message');
        return $collection->add_external_location_link('tutor', [
            'identity' => 'privacy:metadata:tutor:identity',
            'enrolments' => 'privacy:metadata:tutor:enrolments',
            'attempts' => 'privacy:metadata:tutor:attempts',
            'quizresults' => 'privacy:metadata:tutor:quizresults',
            'records' => 'privacy:metadata:tutor:records',
            'activity' => 'privacy:metadata:tutor:activity',
            'outcome' => 'privacy:metadata:tutor:outcome',
            'messages' => 'privacy:metadata:tutor:messages',
        ], 'privacy:metadata:tutor');
    }

    #[\Override]
    public static function get_contexts_for_userid(int $userid): contextlist {
        return new contextlist();
    }

    #[\Override]
    public static function get_users_in_context(userlist $userlist) {
    }

    #[\Override]
    public static function export_user_data(approved_contextlist $contextlist) {
    }

    #[\Override]
    public static function delete_data_for_all_users_in_context(\context $context) {
    }

    #[\Override]
    public static function delete_data_for_user(approved_contextlist $contextlist) {
    }

    #[\Override]
    public static function delete_data_for_users(approved_userlist $userlist) {
    }
}
