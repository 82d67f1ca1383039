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

use core\context;
use filter_multilang\text_filter as multilang_filter;

/**
 * Names and texts as the tutor receives them.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class text {
    /**
     * A name in the current language, without HTML.
     *
     * @param string $name
     * @param context $context
     * @return string
     */
    public static function plain(string $name, context $context): string {
        // Unless a site applies this filter to headings, Moodle glues a name's translations together.
        $name = (new multilang_filter($context, []))->filter($name);
        $html = format_string($name, true, ['context' => $context]);
        return html_entity_decode(strip_tags($html), ENT_QUOTES | ENT_HTML5);
    }

    /**
     * A text as HTML, unfiltered, so that it keeps all of its translations.
     *
     * @param ?string $text
     * @param int $format
     * @param context $context
     * @return string
     */
    public static function html(?string $text, int $format, context $context): string {
        // Moodle complains of a file's placeholder, and the tutor reads no pictures here.
        $text = str_replace('@@PLUGINFILE@@', '', $text ?? '');
        return format_text($text, $format, ['context' => $context, 'filter' => false, 'noclean' => true]);
    }
}
