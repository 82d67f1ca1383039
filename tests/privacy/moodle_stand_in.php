<?php
// Just enough of Moodle to run the plugin's privacy provider. Arguments: the plugin's folder, a scenario, an HTTP status.

namespace core_privacy\local\metadata {
    interface provider { public static function get_metadata(collection $collection): collection; }
    class collection {}
}
namespace core_privacy\local\request {
    interface core_userlist_provider {
        public static function get_users_in_context(userlist $userlist);
        public static function delete_data_for_users(approved_userlist $userlist);
    }
    class userlist {
        public array $ids = [];
        public function __construct(public \context $context) {}
        public function get_context() { return $this->context; }
        public function get_userids() { return $this->ids; }
        public function add_users($ids) { $this->ids = $ids; return $this; }
    }
    class approved_userlist extends userlist {}
    class approved_contextlist {
        public function get_user() { return (object) ['id' => '4', 'lang' => 'es']; }
        public function get_contexts() { return [new \context(CONTEXT_COURSE, '2'), new \context(CONTEXT_USER, '4')]; }
    }
    class writer {
        public static function with_context($context) { return new self(); }
        public function export_data($folder, $data) { $GLOBALS['log']['written'][] = $data->note; }
        public function export_custom_file($folder, $name, $bytes) { $GLOBALS['log']['written'][] = $name; }
    }
}
namespace core_privacy\local\request\plugin {
    use core_privacy\local\request\{approved_contextlist, contextlist};
    interface provider {
        public static function get_contexts_for_userid(int $userid): contextlist;
        public static function export_user_data(approved_contextlist $contextlist);
        public static function delete_data_for_all_users_in_context(\context $context);
        public static function delete_data_for_user(approved_contextlist $contextlist);
    }
}
namespace core\task {
    class adhoc_task {
        private string $data;
        private int $attempts = 12;
        public function get_name() {}
        public function execute() {}
        public function set_custom_data($data) { $this->data = json_encode($data); }
        public function get_custom_data() { return json_decode($this->data); }
        public function get_attempts_available() { return $this->attempts; }
        public function set_attempts_available($attempts) { $this->attempts = $attempts; }
    }
    class manager {
        // Twenty runs of cron at most.
        public static function queue_adhoc_task($task) {
            for ($run = 0; $run < 20 && $task->get_attempts_available(); $run++) {
                try {
                    return $task->execute();
                } catch (\moodle_exception) {
                    $task->set_attempts_available($task->get_attempts_available() - 1);
                }
            }
        }
    }
}
namespace local_elatutor {
    enum account {
        case RECORDS;
        public function token() { return getenv('TOKEN'); }
    }
}
namespace local_elatutor\privacy {
    function sleep($seconds) {}
}
namespace {
    use core_privacy\local\request\{approved_contextlist, approved_userlist};
    use local_elatutor\privacy\provider;

    const CONTEXT_SYSTEM = 10, CONTEXT_USER = 30, CONTEXT_COURSE = 50;
    class context { public function __construct(public int $contextlevel, public string $instanceid) {} }
    class moodle_exception extends Exception { public function __construct(...$details) {} }
    class curl {
        public string $error = '';
        private array $headers;
        public function setHeader($headers) { $this->headers = $headers; }
        public function post($url, $body) { $GLOBALS['log']['posts'][] = [$url, $this->headers, $body]; return 'PK'; }
        public function get_info() { return ['http_code' => (int) $GLOBALS['argv'][3]]; }
        public function get_errno() { return 0; }
    }
    function get_config() { return 'http://testserver'; }
    function get_string($name) { return $name; }

    $CFG = (object) ['wwwroot' => getenv('SITE'), 'libdir' => getcwd()];
    $DB = new class { public function get_fieldset_sql() { return ['2', '3']; } };
    $log = ['posts' => [], 'written' => [], 'failed' => false];
    spl_autoload_register(fn($class) => require "$argv[1]/classes/" . strtr(substr($class, 15), '\\', '/') . '.php');
    $course = new context(CONTEXT_COURSE, '2');
    try {
        match ($argv[2]) {
            'export' => provider::export_user_data(new approved_contextlist()),
            'user' => provider::delete_data_for_user(new approved_contextlist()),
            'users' => provider::delete_data_for_users((new approved_userlist($course))->add_users(['4', '5'])),
            'all' => provider::delete_data_for_all_users_in_context($course),
        };
    } catch (moodle_exception) {
        $log['failed'] = true;
    }
    echo json_encode($log);
}
