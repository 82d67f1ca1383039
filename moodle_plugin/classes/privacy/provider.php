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

use core\context\user as user_context;
use core_privacy\local\metadata\collection;
use core_privacy\local\request\approved_contextlist;
use core_privacy\local\request\approved_userlist;
use core_privacy\local\request\contextlist;
use core_privacy\local\request\userlist;
use core_privacy\local\request\writer;
use local_elatutor\tutor;
use moodle_exception;

/**
 * Declares what reaches the tutor, and passes privacy requests on to it. The plugin keeps no personal data itself.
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
        $contexts = new contextlist();
        if (!tutor::is_connected()) {
            return $contexts;
        }
        // The tutor is not asked, so that a request made while it is away misses nothing.
        $sql = "SELECT ctx.id
                  FROM {context} ctx
                  JOIN {enrol} e ON e.courseid = ctx.instanceid AND ctx.contextlevel = :level
                  JOIN {user_enrolments} ue ON ue.enrolid = e.id
                 WHERE ue.userid = :userid";
        $contexts->add_from_sql($sql, ['level' => CONTEXT_COURSE, 'userid' => $userid]);
        // A deleted user has no context left.
        $hascontext = user_context::instance($userid, IGNORE_MISSING);
        return $hascontext ? $contexts->add_user_context($userid) : $contexts->add_system_context();
    }

    #[\Override]
    public static function get_users_in_context(userlist $userlist) {
        $context = $userlist->get_context();
        if (!tutor::is_connected()) {
            return;
        }
        if ($context->contextlevel == CONTEXT_USER) {
            $userlist->add_user((int) $context->instanceid);
        } else if ($context->contextlevel == CONTEXT_COURSE) {
            $userlist->add_users(requests::users_in((int) $context->instanceid));
        }
    }

    #[\Override]
    public static function export_user_data(approved_contextlist $contextlist) {
        $user = $contextlist->get_user();
        $folder = [get_string('pluginname', 'local_elatutor')];
        $failure = null;
        foreach ($contextlist->get_contexts() as $context) {
            if (!$scope = self::scope((int) $user->id, $context)) {
                continue;
            }
            try {
                $zip = $failure ? null : requests::export($scope + ['lang' => $user->lang ?? '']);
            } catch (moodle_exception $e) {
                [$zip, $failure] = [null, $e];
            }
            if ($zip !== '') {
                $note = get_string($failure ? 'privacy:notexported' : 'privacy:exported', 'local_elatutor');
                writer::with_context($context)->export_data($folder, (object) ['note' => $note]);
            }
            if ($zip) {
                writer::with_context($context)->export_custom_file($folder, 'data.zip', $zip);
            }
        }
        if ($failure) {
            // Moodle then tells the privacy officers.
            throw $failure;
        }
    }

    #[\Override]
    public static function delete_data_for_all_users_in_context(\context $context) {
        if ($context->contextlevel == CONTEXT_COURSE) {
            requests::erase(['type' => 'privacy.erase_course', 'course' => (int) $context->instanceid]);
        } else if ($context->contextlevel == CONTEXT_USER) {
            self::erase((int) $context->instanceid, $context);
        }
    }

    #[\Override]
    public static function delete_data_for_user(approved_contextlist $contextlist) {
        foreach ($contextlist->get_contexts() as $context) {
            self::erase((int) $contextlist->get_user()->id, $context);
        }
    }

    #[\Override]
    public static function delete_data_for_users(approved_userlist $userlist) {
        $context = $userlist->get_context();
        if ($context->contextlevel == CONTEXT_SYSTEM) {
            return;
        }
        foreach ($userlist->get_userids() as $userid) {
            self::erase((int) $userid, $context);
        }
    }

    /**
     * Have the tutor erase what a context stands for.
     *
     * @param int $userid
     * @param \context $context
     */
    private static function erase(int $userid, \context $context): void {
        if ($scope = self::scope($userid, $context)) {
            requests::erase(['type' => 'privacy.erase_user'] + $scope);
        }
    }

    /**
     * Which of a user's data a context stands for. Their own stands for every course in which they have no enrolment.
     *
     * @param int $userid
     * @param \context $context
     * @return array Empty for none.
     */
    private static function scope(int $userid, \context $context): array {
        global $DB;

        if ($context->contextlevel == CONTEXT_COURSE) {
            return ['user' => $userid, 'course' => (int) $context->instanceid];
        }
        $isown = $context->contextlevel == CONTEXT_USER && $context->instanceid == $userid;
        if (!$isown && $context->contextlevel != CONTEXT_SYSTEM) {
            return [];
        }
        $sql = "SELECT DISTINCT e.courseid
                  FROM {enrol} e
                  JOIN {user_enrolments} ue ON ue.enrolid = e.id
                 WHERE ue.userid = ?";
        return ['user' => $userid, 'except' => array_map('intval', $DB->get_fieldset_sql($sql, [$userid]))];
    }
}
