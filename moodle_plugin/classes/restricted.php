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

use cm_info;
use core_external\util;
use moodle_url;
use stored_file;

/**
 * The material of a module that only some students may open. Web services give it to no account that is safe to hand out.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class restricted {
    /** @var string[] Where each kind of module keeps the files that are material. */
    private const FILE_AREAS = ['assign' => 'introattachment', 'folder' => 'content', 'resource' => 'content'];

    /**
     * Constructor.
     *
     * @param cm_info $cm
     */
    private function __construct(
        /** @var cm_info The module. */
        private readonly cm_info $cm,
    ) {
    }

    /**
     * The module's material, unless it is hidden or has no restriction.
     *
     * @param cm_info $cm
     * @return ?self
     */
    public static function of(cm_info $cm): ?self {
        global $CFG;

        $isshown = $cm->visible && !$cm->deletioninprogress;
        return $isshown && !empty($CFG->enableavailability) && self::has_conditions($cm) ? new self($cm) : null;
    }

    /**
     * The module as the web service returns it.
     *
     * @return array
     */
    public function export(): array {
        return [
            'id' => $this->cm->id,
            'modname' => $this->cm->modname,
            'name' => $this->name(),
            'url' => $this->url(),
            'texts' => $this->texts(),
            'files' => array_map($this->describe_file(...), array_values($this->files())),
        ];
    }

    /**
     * The files of a file or folder module, or the attachments of an assignment that students may read.
     *
     * @return stored_file[]
     */
    public function files(): array {
        $area = self::FILE_AREAS[$this->cm->modname] ?? null;
        if (!$area || ($this->cm->modname === 'assign' && !$this->shows_attachments())) {
            return [];
        }
        $component = "mod_{$this->cm->modname}";
        return get_file_storage()->get_area_files($this->cm->context->id, $component, $area, 0, 'filepath, filename', false);
    }

    /**
     * Whether an assignment shows its attachments with its description, and not only during a submission.
     *
     * @return bool
     */
    private function shows_attachments(): bool {
        global $DB;

        return $this->texts() && !$DB->get_field('assign', 'submissionattachments', ['id' => $this->cm->instance]);
    }

    /**
     * Whether the module, its section or the subsection around it has any condition.
     *
     * @param cm_info $cm
     * @return bool
     */
    private static function has_conditions(cm_info $cm): bool {
        $section = $cm->get_section_info();
        foreach ([$cm->availability, $section->availability] as $json) {
            if (!empty(json_decode($json ?? '')->c)) {
                return true;
            }
        }
        $delegate = $section->get_component_instance();
        return $delegate instanceof \core_courseformat\sectiondelegatemodule && self::has_conditions($delegate->get_cm());
    }

    /**
     * The module's HTML parts.
     *
     * @return array[]
     */
    private function texts(): array {
        global $DB;

        $instance = $DB->get_record($this->cm->modname, ['id' => $this->cm->instance], '*', MUST_EXIST);
        return match ($this->cm->modname) {
            'page' => [$this->text('content', $this->name(), $instance->content, $instance->contentformat, $this->url())],
            'label' => [$this->text('intro', $this->name(), $instance->intro, $instance->introformat, $this->url())],
            'assign' => $instance->alwaysshowdescription || time() > $instance->allowsubmissionsfromdate
                ? [$this->text('intro', $this->name(), $instance->intro, $instance->introformat, $this->url())]
                : [],
            'book' => $this->chapters(),
            'glossary' => $this->entries(),
            default => [],
        };
    }

    /**
     * A book's visible chapters. Hiding a chapter hides its subchapters.
     *
     * @return array[]
     */
    private function chapters(): array {
        global $DB;

        $texts = [];
        $underhidden = false;
        foreach ($DB->get_records('book_chapters', ['bookid' => $this->cm->instance], 'pagenum') as $chapter) {
            $underhidden = $chapter->subchapter ? $underhidden : $chapter->hidden;
            if (!$chapter->hidden && !$underhidden) {
                $title = text::plain($chapter->title, $this->cm->context);
                $url = $this->url(['chapterid' => $chapter->id]);
                $texts[] = $this->text("chapter/$chapter->id", $title, $chapter->content, $chapter->contentformat, $url);
            }
        }
        return $texts;
    }

    /**
     * A glossary's approved entries.
     *
     * @return array[]
     */
    private function entries(): array {
        global $DB;

        $texts = [];
        foreach ($DB->get_records('glossary_entries', ['glossaryid' => $this->cm->instance, 'approved' => 1], 'id') as $entry) {
            $title = text::plain($entry->concept, $this->cm->context);
            $url = $this->url(['mode' => 'entry', 'hook' => $entry->id]);
            $texts[] = $this->text("entry/$entry->id", $title, $entry->definition, $entry->definitionformat, $url);
        }
        return $texts;
    }

    /**
     * One HTML part. Like Moodle's own functions, it honours the caller's choice of filters and language.
     *
     * @param string $key
     * @param string $title
     * @param ?string $content
     * @param int $format
     * @param string $url
     * @return array
     */
    private function text(string $key, string $title, ?string $content, int $format, string $url): array {
        [$html] = util::format_text($content ?? '', $format, $this->cm->context);
        return ['key' => $key, 'title' => $title, 'html' => $html, 'url' => $url];
    }

    /**
     * One file, with an address that local_elatutor_pluginfile() serves.
     *
     * @param stored_file $file
     * @return array
     */
    private function describe_file(stored_file $file): array {
        [$path, $name] = [$file->get_filepath(), $file->get_filename()];
        $url = moodle_url::make_webservice_pluginfile_url($this->cm->context->id, 'local_elatutor', 'restricted', 0, $path, $name);
        return [
            'filename' => $name,
            'filepath' => $path,
            'filesize' => $file->get_filesize(),
            'timemodified' => $file->get_timemodified(),
            'fileurl' => $url->out(false),
        ];
    }

    /**
     * The module's name.
     *
     * @return string
     */
    private function name(): string {
        return text::plain($this->cm->name, $this->cm->context);
    }

    /**
     * Where a student finds the module. One without a page of its own, such as a label, is on the course page.
     *
     * @param array $params
     * @return string
     */
    private function url(array $params = []): string {
        $url = $this->cm->url ?? new moodle_url('/course/view.php', ['id' => $this->cm->course], "module-{$this->cm->id}");
        return $url->out(false, $params);
    }
}
