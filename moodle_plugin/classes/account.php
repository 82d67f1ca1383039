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

use core\context\system;
use core_external\util;
use moodle_exception;
use stdClass;

/**
 * The two accounts that the tutor reads through, each with its own role, service and token.
 *
 * Reading students' records in a course with separate groups takes access to all groups, which also reveals
 * group-restricted material with nothing to mark it. So material is read by an account without that access.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
enum account: string {
    case CONTENT = 'content';
    case RECORDS = 'records';

    /**
     * Those that have been created.
     *
     * @return self[]
     */
    public static function existing(): array {
        return array_filter(self::cases(), fn($account) => $account->user() !== null);
    }

    /**
     * Create whatever is missing, and keep what exists.
     *
     * @return string The token.
     */
    public function provide(): string {
        global $DB;

        $userid = $this->user()->id ?? $this->create_user();
        $this->complete_profile();
        role_assign($this->define_role(), $userid, system::instance());

        $service = $DB->get_record('external_services', ['shortname' => $this->shortname()], '*', MUST_EXIST);
        $DB->set_field('external_services', 'enabled', 1, ['id' => $service->id]);
        $authorised = ['externalserviceid' => $service->id, 'userid' => $userid];
        if (!$DB->record_exists('external_services_users', $authorised)) {
            $DB->insert_record('external_services_users', $authorised + ['timecreated' => time()]);
        }

        if (!$this->token()) {
            $token = util::generate_token(EXTERNAL_TOKEN_PERMANENT, $service, $userid, system::instance(), name: $this->title());
            // Moodle makes tokens from the clock and rand(), which is too weak to derive a signing key from.
            $DB->set_field('external_tokens', 'token', bin2hex(random_bytes(16)), ['token' => $token]);
        }
        return $this->token();
    }

    /**
     * The account's newest token that has not expired.
     *
     * @return ?string
     */
    public function token(): ?string {
        global $DB;

        $sql = "SELECT t.id, t.token
                  FROM {external_tokens} t
                  JOIN {external_services} s ON s.id = t.externalserviceid
                 WHERE s.shortname = ? AND t.userid = ? AND (COALESCE(t.validuntil, 0) = 0 OR t.validuntil > ?)
              ORDER BY t.id DESC";
        $tokens = $DB->get_records_sql_menu($sql, [$this->shortname(), $this->userid(), time()], 0, 1);
        return reset($tokens) ?: null;
    }

    /**
     * The account's user, if it exists.
     *
     * @return ?stdClass
     */
    public function user(): ?stdClass {
        global $DB;

        return $DB->get_record('user', ['id' => $this->userid(), 'deleted' => 0]) ?: null;
    }

    /**
     * Create the role if need be, and allow it exactly the capabilities that the tutor needs.
     *
     * @return int The role's id.
     */
    public function define_role(): int {
        global $DB;

        $roleid = $this->roleid() ?: create_role($this->title(), $this->shortname(), get_string('role_desc', 'local_elatutor'));
        set_role_contextlevels($roleid, [CONTEXT_SYSTEM]);

        $context = system::instance();
        $allowed = $DB->get_fieldset('role_capabilities', 'capability', [
            'roleid' => $roleid,
            'contextid' => $context->id,
            'permission' => CAP_ALLOW,
        ]);
        // A site may have uninstalled a module, and its capabilities with it.
        $needed = array_intersect($this->capabilities(), array_keys(get_all_capabilities()));
        foreach (array_diff($allowed, $needed) as $capability) {
            unassign_capability($capability, $roleid, $context);
        }
        foreach (array_diff($needed, $allowed) as $capability) {
            assign_capability($capability, CAP_ALLOW, $roleid, $context, true);
        }
        return $roleid;
    }

    /**
     * Accept the site's policies and fill required profile fields. Moodle refuses the account's calls until then.
     */
    public function complete_profile(): void {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/user/profile/lib.php');

        $userid = $this->userid();
        $DB->set_field('user', 'policyagreed', 1, ['id' => $userid, 'policyagreed' => 0]);
        foreach (profile_get_user_fields_with_data($userid) as $field) {
            if ($field->is_required() && $field->is_empty()) {
                $key = ['userid' => $userid, 'fieldid' => $field->fieldid];
                $DB->delete_records('user_info_data', $key);
                // Every kind of field takes this for an answer; a date field would not take 0.
                $DB->insert_record('user_info_data', $key + ['data' => '1']);
            }
        }
    }

    /**
     * Remove the user and the role.
     */
    public function delete(): void {
        if ($user = $this->user()) {
            delete_user($user);
        }
        if ($roleid = $this->roleid()) {
            delete_role($roleid);
        }
    }

    /**
     * What the role may do. Neither may see anything hidden.
     *
     * @return string[]
     */
    private function capabilities(): array {
        $shared = [
            'mod/assign:view',
            'mod/book:read',
            'mod/folder:view',
            'mod/forum:viewdiscussion',
            'mod/glossary:view',
            'mod/label:view',
            'mod/page:view',
            'mod/quiz:view',
            'mod/resource:view',
            // Reading the calendar of a course without being enrolled takes this. Neither service can edit events.
            'moodle/calendar:manageentries',
            'moodle/course:view',
            'webservice/rest:use',
        ];
        return match ($this) {
            self::CONTENT => $shared,
            self::RECORDS => [
                ...$shared,
                'gradereport/user:view',
                'local/elatutor:readrecords',
                'mod/assign:viewgrades',
                'mod/quiz:viewoverrides',
                'mod/quiz:viewreports',
                'moodle/course:enrolreview',
                'moodle/course:viewparticipants',
                'moodle/grade:viewall',
                'moodle/site:accessallgroups',
                'moodle/site:viewuseridentity',
                'moodle/user:viewalldetails',
                'moodle/user:viewdetails',
                'report/completion:view',
                'report/progress:view',
            ],
        };
    }

    /**
     * Create a user without a password, who cannot sign in.
     *
     * @return int The user's id.
     */
    private function create_user(): int {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/user/lib.php');

        $identity = ['username' => $this->shortname(), 'mnethostid' => $CFG->mnet_localhost_id];
        if ($DB->record_exists('user', $identity)) {
            throw new moodle_exception('usernametaken', 'local_elatutor', '', $this->shortname());
        }
        $userid = user_create_user($identity + [
            'auth' => 'webservice',
            'password' => AUTH_PASSWORD_NOT_CACHED,
            'firstname' => get_string('pluginname', 'local_elatutor'),
            'lastname' => get_string("account_$this->value", 'local_elatutor'),
            'email' => "$this->value@elatutor.invalid",
            'emailstop' => 1,
            'confirmed' => 1,
        ], false);
        set_config("{$this->value}userid", $userid, 'local_elatutor');
        return $userid;
    }

    /**
     * The user's id, or 0. It is stored, because anyone might register the username.
     *
     * @return int
     */
    private function userid(): int {
        return (int) get_config('local_elatutor', "{$this->value}userid");
    }

    /**
     * The role's id, or 0.
     *
     * @return int
     */
    private function roleid(): int {
        global $DB;

        return (int) $DB->get_field('role', 'id', ['shortname' => $this->shortname()]);
    }

    /**
     * The name shared by the user, the role and the service.
     *
     * @return string
     */
    private function shortname(): string {
        return "local_elatutor_$this->value";
    }

    /**
     * What administrators see as the name of the role and the token.
     *
     * @return string
     */
    private function title(): string {
        return get_string('pluginname', 'local_elatutor') . ': ' . get_string("account_$this->value", 'local_elatutor');
    }
}
