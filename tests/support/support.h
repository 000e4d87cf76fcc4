#pragma once

#include "core/base/files.h"
#include "core/base/posix.h"

#include <functional>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace ringside::test {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Such programs are several times slower, and the agent is many times larger.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

Path builtProgram(const std::string& name);
Path sourcePath(const std::string& relative);
std::string contentOf(const Path& path);
// For what another process does in its own time. The limit is generous: it only ends a test that would hang.
bool eventually(const std::function<bool()>& condition, double seconds = 30);

// The value, or a test failure that shows the error.
template <class T>
T valueOf(Result<T> result)
{
    if (!result)
        throw std::runtime_error(result.error().text());
    return std::move(*result);
}

template <class T>
std::string errorOf(const Result<T>& result)
{
    return result ? "(no error)" : result.error().text();
}

class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    [[nodiscard]] const Path& path() const { return m_path; }
    std::string operator/(const std::string& name) const { return m_path / name; }
    std::string write(const std::string& name, std::string_view content) const;

private:
    Path m_path;
};

struct Finished {
    int status = -1; // 128 plus the signal when it was killed
    std::string out;
    std::string err;

    [[nodiscard]] Json json() const { return Json::parse(out); }
};

// A program with its output in files. It has no terminal, and it is killed if the test leaves it running.
class Process {
public:
    explicit Process(const Strings& arguments, const Variables& variables = {}, const std::string& input = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    [[nodiscard]] pid_t pid() const { return m_pid; }
    [[nodiscard]] std::string output() const;
    Finished wait(double seconds = 120);

private:
    Scratch m_files;
    pid_t m_pid = 0;
};

Finished run(const Strings& arguments, const Variables& variables = {}, const std::string& input = {});
bool isAlive(pid_t pid);
std::vector<pid_t> descendantsOf(pid_t pid);
std::string commandLineOf(pid_t pid);
// Splits like a shell, without expanding.
Strings words(const std::string& text);

// Runs the built command line with a library of its own.
class CliTest : public testing::Test {
protected:
    Finished ringside(const std::string& arguments, const std::string& input = {});
    Finished ringsideWith(const Strings& arguments, const std::string& input = {});
    std::unique_ptr<Process> startRingside(const std::string& arguments);
    // Waits until the run in that folder has a result.
    static void awaitResults(const std::string& folder);

    Scratch scratch;
    Variables variables{{"RINGSIDE_HOME", scratch / "home"}};
    Strings launcher; // what the command line runs under
};

Strings causesIn(const Json& summary);

} // namespace ringside::test
