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
 * Event observers.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$eventsbycallback = [
    'attempt_changed' => [
        '\mod_quiz\event\attempt_abandoned',
        '\mod_quiz\event\attempt_becameoverdue',
        '\mod_quiz\event\attempt_deleted',
        '\mod_quiz\event\attempt_reopened',
        '\mod_quiz\event\attempt_started',
        '\mod_quiz\event\attempt_submitted',
    ],
    'course_changed' => [
        '\core\event\course_module_created',
        '\core\event\course_module_deleted',
        '\core\event\course_module_updated',
        '\core\event\course_reset_ended',
        '\core\event\course_restored',
        '\core\event\course_section_deleted',
        '\core\event\course_section_updated',
        '\core\event\course_updated',
        '\core\event\enrol_instance_deleted',
        '\core\event\enrol_instance_updated',
        '\core\event\group_created',
        '\core\event\group_deleted',
        '\core\event\group_member_added',
        '\core\event\group_member_removed',
        '\core\event\group_updated',
        '\core\event\role_assigned',
        '\core\event\role_unassigned',
        '\core\event\user_enrolment_created',
        '\core\event\user_enrolment_deleted',
        '\core\event\user_enrolment_updated',
        '\mod_assign\event\extension_granted',
        '\mod_assign\event\group_override_created',
        '\mod_assign\event\group_override_deleted',
        '\mod_assign\event\group_override_updated',
        '\mod_assign\event\user_override_created',
        '\mod_assign\event\user_override_deleted',
        '\mod_assign\event\user_override_updated',
        '\mod_book\event\chapter_created',
        '\mod_book\event\chapter_deleted',
        '\mod_book\event\chapter_updated',
        '\mod_folder\event\folder_updated',
        '\mod_glossary\event\entry_approved',
        '\mod_glossary\event\entry_created',
        '\mod_glossary\event\entry_deleted',
        '\mod_glossary\event\entry_disapproved',
        '\mod_glossary\event\entry_updated',
        '\mod_quiz\event\group_override_created',
        '\mod_quiz\event\group_override_deleted',
        '\mod_quiz\event\group_override_updated',
        '\mod_quiz\event\slot_created',
        '\mod_quiz\event\slot_deleted',
        '\mod_quiz\event\user_override_created',
        '\mod_quiz\event\user_override_deleted',
        '\mod_quiz\event\user_override_updated',
    ],
    'forum_changed' => [
        '\mod_forum\event\discussion_created',
        '\mod_forum\event\discussion_deleted',
        '\mod_forum\event\discussion_updated',
        '\mod_forum\event\post_updated',
    ],
    'course_restored' => [
        '\core\event\course_restored',
    ],
    'course_reset' => [
        '\core\event\course_reset_ended',
    ],
    'course_deleted' => [
        '\core\event\course_deleted',
    ],
];

$observers = [];
foreach ($eventsbycallback as $callback => $eventnames) {
    foreach ($eventnames as $eventname) {
        // Observers that are not internal wait for the transaction, so the tutor never hears of what was rolled back.
        $observers[] = ['eventname' => $eventname, 'callback' => "\\local_elatutor\\observer::$callback", 'internal' => false];
    }
}
