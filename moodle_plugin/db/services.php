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
 * The plugin's web service functions, and the two services that the tutor reads through. No function edits anything;
 * one sends a notification.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$functions = [
    'local_elatutor_get_courses' => [
        'classname' => \local_elatutor\external\get_courses::class,
        'description' => 'List the courses in which the tutor is switched on.',
        'type' => 'read',
        'capabilities' => 'local/elatutor:readrecords',
    ],
    'local_elatutor_get_attempts' => [
        'classname' => \local_elatutor\external\get_attempts::class,
        'description' => 'List the quiz attempts that a user has in progress.',
        'type' => 'read',
        'capabilities' => 'local/elatutor:readrecords',
    ],
    'local_elatutor_get_access' => [
        'classname' => \local_elatutor\external\get_access::class,
        'description' => 'Say whether a user is enrolled in a course and which of its modules they can open now.',
        'type' => 'read',
        'capabilities' => 'local/elatutor:readrecords',
    ],
    'local_elatutor_get_restricted' => [
        'classname' => \local_elatutor\external\get_restricted::class,
        'description' => 'Export the modules of a course that have an access restriction and are not hidden.',
        'type' => 'read',
        'capabilities' => 'local/elatutor:readrecords',
    ],
    'local_elatutor_get_graded_work' => [
        'classname' => \local_elatutor\external\get_graded_work::class,
        'description' => 'List the assignments and quizzes of a course, with their dates and question stems but no answers.',
        'type' => 'read',
        'capabilities' => 'local/elatutor:readrecords',
    ],
    'local_elatutor_get_quiz_results' => [
        'classname' => \local_elatutor\external\get_quiz_results::class,
        'description' => 'List the results of quiz questions that each of some students may see.',
        'type' => 'read',
        'capabilities' => 'local/elatutor:readrecords',
    ],
    'local_elatutor_get_activity' => [
        'classname' => \local_elatutor\external\get_activity::class,
        'description' => 'List what some students viewed, completed and did in forums, from the standard log.',
        'type' => 'read',
        'capabilities' => 'local/elatutor:readrecords',
    ],
    'local_elatutor_get_coursework' => [
        'classname' => \local_elatutor\external\get_coursework::class,
        'description' => 'List the due dates, submissions, visible scores, completion and outcome of some students.',
        'type' => 'read',
        'capabilities' => 'local/elatutor:readrecords',
    ],
    'local_elatutor_notify_of_reply' => [
        'classname' => \local_elatutor\external\notify_of_reply::class,
        'description' => 'Notify a student, in fixed words, that a teacher has replied in the tutor.',
        'type' => 'write',
        'capabilities' => 'local/elatutor:readrecords',
    ],
];

$services = [
    'ELA Tutor: course content' => [
        'shortname' => 'local_elatutor_content',
        'enabled' => 1,
        'restrictedusers' => 1,
        'downloadfiles' => 1,
        'functions' => [
            'core_calendar_get_calendar_events',
            'core_course_get_contents',
            'core_course_get_courses_by_field',
            'core_webservice_get_site_info',
            'mod_assign_get_assignments',
            'mod_book_get_books_by_courses',
            'mod_folder_get_folders_by_courses',
            'mod_forum_get_forum_discussions',
            'mod_forum_get_forums_by_courses',
            'mod_glossary_get_entries_by_letter',
            'mod_glossary_get_glossaries_by_courses',
            'mod_label_get_labels_by_courses',
            'mod_page_get_pages_by_courses',
            'mod_resource_get_resources_by_courses',
        ],
    ],
    'ELA Tutor: student records' => [
        'shortname' => 'local_elatutor_records',
        'enabled' => 1,
        'restrictedusers' => 1,
        'downloadfiles' => 1,
        'functions' => [
            'core_calendar_get_action_events_by_timesort',
            'core_calendar_get_calendar_events',
            'core_completion_get_activities_completion_status',
            'core_course_get_contents',
            'core_course_get_courses_by_field',
            'core_enrol_get_enrolled_users',
            'core_enrol_get_users_courses',
            'core_user_get_users_by_field',
            'core_webservice_get_site_info',
            'gradereport_user_get_grade_items',
            'local_elatutor_get_access',
            'local_elatutor_get_activity',
            'local_elatutor_get_attempts',
            'local_elatutor_get_courses',
            'local_elatutor_get_coursework',
            'local_elatutor_get_graded_work',
            'local_elatutor_get_quiz_results',
            'local_elatutor_get_restricted',
            'local_elatutor_notify_of_reply',
            'mod_assign_get_assignments',
            'mod_assign_get_participant',
            'mod_assign_get_submission_status',
            'mod_quiz_get_attempt_review',
            'mod_quiz_get_combined_review_options',
            'mod_quiz_get_overrides',
            'mod_quiz_get_quizzes_by_courses',
            'mod_quiz_get_user_attempts',
            'mod_quiz_get_user_best_grade',
        ],
    ],
];
