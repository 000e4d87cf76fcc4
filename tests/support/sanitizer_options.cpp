// Linked into every program of a sanitized build. An agent on a lab host gets no variables from the tests, and nobody
// reads its last words, so all reports go to files in one folder.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the sanitizers choose these names
extern "C" {

const char* __asan_default_options()
{
    return "log_path=" RINGSIDE_REPORTS
           "/report:log_exe_name=1:handle_abort=1:verify_asan_link_order=0"; // tests use LD_PRELOAD
}

// Beside GCC's ASan it can only write to stderr, so it aborts, and ASan reports that.
const char* __ubsan_default_options()
{
    return "log_path=" RINGSIDE_REPORTS "/report:log_exe_name=1:abort_on_error=1";
}

const char* __tsan_default_options()
{
    return "log_path=" RINGSIDE_REPORTS "/report:log_exe_name=1:atexit_sleep_ms=0";
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
