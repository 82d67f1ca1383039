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

use curl;
use moodle_exception;

/**
 * The tutor's server: its address, the key shared with it, and signed posts to it.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class tutor {
    /** @var int Seconds that someone's page may be kept waiting. */
    public const BRIEF_TIMEOUT = 2;

    /** @var int Seconds that a background task waits. */
    public const PATIENT_TIMEOUT = 15;

    /**
     * Whether the administrator has entered the address and created the tokens.
     *
     * @return bool
     */
    public static function is_connected(): bool {
        return self::url('') !== '' && account::RECORDS->token() !== null;
    }

    /**
     * An address on the tutor's server.
     *
     * @param string $path
     * @return string
     */
    public static function url(string $path): string {
        return rtrim((string) get_config('local_elatutor', 'url'), '/') . $path;
    }

    /**
     * The key for tickets and notices. The tutor derives the same one.
     *
     * @return string 32 bytes.
     */
    public static function signing_key(): string {
        $token = account::RECORDS->token() ?? throw new moodle_exception('notconnected', 'local_elatutor');
        return hash_hmac('sha256', 'ela-tutor signing key', $token, true);
    }

    /**
     * Post a notice, signed by the Standard Webhooks scheme.
     *
     * @param array $notice
     * @param int $timeout In seconds.
     * @return mixed The decoded answer, if it is JSON.
     * @throws moodle_exception If the tutor does not accept it.
     */
    public static function post(array $notice, int $timeout): mixed {
        return json_decode(self::exchange('/webhooks/moodle', $notice, $timeout), true);
    }

    /**
     * Post a signed message to one of the tutor's routes.
     *
     * @param string $path
     * @param array $notice
     * @param int $timeout In seconds.
     * @return string The answer's bytes.
     * @throws moodle_exception If the tutor does not accept it.
     */
    public static function exchange(string $path, array $notice, int $timeout): string {
        global $CFG;
        require_once($CFG->libdir . '/filelib.php');

        $body = json_encode(['site' => $CFG->wwwroot] + $notice, JSON_UNESCAPED_SLASHES | JSON_THROW_ON_ERROR);
        $id = 'msg_' . bin2hex(random_bytes(16));
        $time = time();
        $signature = base64_encode(hash_hmac('sha256', "$id.$time.$body", self::signing_key(), true));

        // Moodle blocks private networks and unusual ports, where a tutor often lives. Only an administrator sets this
        // address, and no redirect is followed from it.
        $curl = new curl(['ignoresecurity' => true]);
        $curl->setHeader([
            'Content-Type: application/json',
            "webhook-id: $id",
            "webhook-timestamp: $time",
            "webhook-signature: v1,$signature",
        ]);
        $answer = $curl->post(self::url($path), $body, [
            'CURLOPT_CONNECTTIMEOUT' => min($timeout, self::PATIENT_TIMEOUT),
            'CURLOPT_TIMEOUT' => $timeout,
            'CURLOPT_FOLLOWLOCATION' => false,
            'CURLOPT_SSL_VERIFYPEER' => true,
        ]);

        $status = $curl->get_info()['http_code'] ?? 0;
        if ($curl->get_errno() || !in_array($status, [200, 202, 204])) {
            throw new moodle_exception('noticefailed', 'local_elatutor', '', $curl->error ?: "HTTP $status");
        }
        return (string) $answer;
    }

    /**
     * Why the tutor does not answer at its address.
     *
     * @return string Empty if it does.
     */
    public static function fault(): string {
        global $CFG;
        require_once($CFG->libdir . '/filelib.php');

        $curl = new curl(['ignoresecurity' => true]);
        $curl->get(self::url('/healthz'), [], [
            'CURLOPT_TIMEOUT' => self::PATIENT_TIMEOUT,
            'CURLOPT_FOLLOWLOCATION' => false,
            'CURLOPT_SSL_VERIFYPEER' => true,
        ]);
        $status = $curl->get_info()['http_code'] ?? 0;
        return $curl->error ?: ($status === 200 ? '' : "HTTP $status");
    }
}
