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
 * English strings.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$string['account_content'] = 'course content';
$string['account_records'] = 'student records';
$string['action_console'] = 'Open the console';
$string['action_off'] = 'Switch the tutor off';
$string['action_on'] = 'Switch the tutor on';
$string['completeprofiles'] = 'Complete the profiles of the tutor\'s accounts';
$string['connect'] = 'Connect ELA Tutor';
$string['connect_button'] = 'Connect and show the tokens';
$string['connect_desc'] = 'This enables web services and the REST protocol, and creates two accounts that cannot sign in, each with its own role and token. One reads course content and the other student records. Neither sees hidden activities or grades. Doing it again restores whatever is missing and keeps the tokens.';
$string['connect_done'] = 'Moodle is ready. Give these lines to whoever runs the tutor, as carefully as you would a password. They can check the connection with <code>ela doctor</code>.';
$string['elatutor:manage'] = 'Switch the tutor on or off and open its console';
$string['elatutor:readrecords'] = 'Read restricted material, access, quiz questions, attempts, results, coursework and logged activity for the tutor';
$string['elatutor:viewconsole'] = 'Open the tutor\'s console, without changing the course';
$string['isoff'] = 'The tutor is off in this course. Once it is on, it reads the course\'s material and participants, and students find its chat on the course and activity pages.';
$string['ison'] = 'The tutor is on in this course. Students find its chat on the course and activity pages, except during a quiz attempt.';
$string['loading'] = 'The tutor is loading. If it does not appear, check your connection and open it again.';
$string['locked'] = 'The tutor is paused while you have a quiz attempt in progress. Reload this page when you have submitted it.';
$string['messageprovider:reply'] = 'A teacher’s reply in the tutor';
$string['mobile_desc'] = 'Ask about this course’s material, practise, or see what is due. The tutor is an AI and can be wrong.';
$string['mobile_tab'] = 'Tutor';
$string['notconnected'] = 'The tutor is not connected to this site yet. An administrator can connect it under Site administration > Plugins > Local plugins.';
$string['noticefailed'] = 'The tutor did not accept a notice: {$a}';
$string['noticket'] = 'The tutor is not available to you in this course.';
$string['nourl'] = 'Enter the tutor\'s address first.';
$string['pluginname'] = 'ELA Tutor';
$string['privacy:exported'] = 'Unpack data.zip and open index.html to read what the tutor holds.';
$string['privacy:metadata:core_message'] = 'A student gets a notification when a teacher replies in the tutor. It holds no part of the conversation.';
$string['privacy:metadata:tutor'] = 'The tutor runs on a server of its own, which receives and keeps personal data in order to help each student. It may pass some on to the language model that its operator has chosen.';
$string['privacy:metadata:tutor:activity'] = 'When the user opened each activity, used a forum or did anything else in the course, but not what they wrote, so that the tutor can fit study plans to them and tell teachers who may need help.';
$string['privacy:metadata:tutor:attempts'] = 'The quiz attempts that the user has in progress, so that the tutor stays closed during an exam.';
$string['privacy:metadata:tutor:enrolments'] = 'The user\'s courses, roles and groups, and the activities that they can open.';
$string['privacy:metadata:tutor:identity'] = 'The user\'s ID, username, name, email address, language and time zone.';
$string['privacy:metadata:tutor:messages'] = 'What the user writes in the chat, and the activity that they have open.';
$string['privacy:metadata:tutor:outcome'] = 'Whether the user passed, failed or left a finished course, so that the tutor can learn which signs show that a student needs help.';
$string['privacy:metadata:tutor:quizresults'] = 'The user\'s result on each quiz question, once they may see it themselves, so that the tutor can estimate what they have mastered.';
$string['privacy:metadata:tutor:records'] = 'The user\'s deadlines, submissions, grades, feedback and activity completion.';
$string['privacy:notexported'] = 'The tutor did not hand over its data, so this export lacks it. Ask for another export.';
$string['reply_body'] = 'A teacher has replied to your question in {$a}. Open the tutor in the course to read the reply.';
$string['reply_subject'] = 'Your teacher has replied in the tutor';
$string['reportactivity'] = 'Tell the tutor which courses have new activity';
$string['role_desc'] = 'Held by one of the tutor\'s web service accounts. The ELA Tutor plugin sets its capabilities. Do not assign it to people.';
$string['senderasure'] = 'Pass an erasure to the tutor';
$string['sendnotice'] = 'Send a notice to the tutor';
$string['switchqueued'] = 'The change is saved, but the tutor did not confirm it. Moodle will keep trying.';
$string['unreachable'] = 'The tutor does not answer at {$a->url} ({$a->fault}). Check the address, that the tutor is running, and that its ELA_ALLOWED_HOSTS includes this name.';
$string['url'] = 'Tutor\'s address';
$string['url_desc'] = 'For example, https://tutor.example.edu. Both this server and students\' browsers must be able to reach it. Save it, then <a href="{$a}">connect the tutor</a>.';
$string['usernametaken'] = 'Another account already has the username {$a}. Rename that account and try again.';
$string['widget_close'] = 'Close the tutor';
$string['widget_enlarge'] = 'Enlarge the panel';
$string['widget_language'] = 'en';
$string['widget_open'] = 'Ask the tutor';
$string['widget_panel'] = 'Course tutor';
$string['widget_shrink'] = 'Shrink the panel';
