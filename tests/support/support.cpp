#include "tests/support/support.h"

#include "core/base/shell_words.h"

#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <thread>

namespace ringside::test {
namespace {

// The fields of /proc/PID/stat after the name: state, parent, ..
Strings statusOf(pid_t pid)
{
    const std::string stat = readFile(compose("/proc/%1/stat", pid)).valueOr("");
    return stat.empty() ? Strings() : splitWords(stat.substr(stat.rfind(')') + 1));
}

} // namespace

Path builtProgram(const std::string& name)
{
    return executablePath().parent_path().parent_path() / "bin" / name;
}

Path sourcePath(const std::string& relative)
{
    return Path(RINGSIDE_SOURCE_DIR) / relative;
}

std::string contentOf(const Path& path)
{
    return readFile(path, gibibyte).valueOr("");
}

bool eventually(const std::function<bool()>& condition, double seconds)
{
    for (const auto start = Clock::now(); secondsSince(start) < seconds * (sanitized ? 4 : 1);
         std::this_thread::sleep_for(Milliseconds(10)))
        if (condition())
            return true;
    return false;
}

Scratch::Scratch() : m_path(std::filesystem::temp_directory_path() / ("ringside-test-" + randomHex(6)))
{
    std::filesystem::create_directories(m_path);
}

Scratch::~Scratch()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view content) const
{
    std::filesystem::create_directories((m_path / name).parent_path());
    const Fd file(open((m_path / name).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    valueOf(writeAll(file.get(), content));
    return m_path / name;
}

Process::Process(const Strings& arguments, const Variables& variables, const std::string& input)
{
    const auto file = [&](const char* name, const std::string& content) {
        return Fd(open(m_files.write(name, content).c_str(), O_RDWR | O_CLOEXEC));
    };
    const std::array files{file("in", input), file("out", ""), file("err", "")};
    ChildSpec spec{{"/usr/bin/env"}, variables, {files[0].get(), files[1].get(), files[2].get()}, true};
    spec.arguments.insert(spec.arguments.end(), arguments.begin(), arguments.end());
    spec.environment.try_emplace("PATH", environmentValue("PATH") + ":/usr/sbin:/sbin");
    for (const auto& [name, value] : currentEnvironment())
        if (name != "SSH_AUTH_SOCK" && !name.starts_with("NCCL_"))
            spec.environment.try_emplace(name, value);
    m_pid = valueOf(startChild(spec));
}

Process::~Process()
{
    if (m_pid != 0 && kill(m_pid, SIGKILL) == 0)
        waitpid(m_pid, nullptr, 0);
}

std::string Process::output() const
{
    return contentOf(m_files / "out") + contentOf(m_files / "err");
}

Finished Process::wait(double seconds)
{
    int status = 0;
    if (!eventually([&] { return waitpid(m_pid, &status, WNOHANG) == m_pid; }, seconds))
        throw std::runtime_error("a program did not end: " + output());
    m_pid = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contentOf(m_files / "out"),
            contentOf(m_files / "err")};
}

Finished run(const Strings& arguments, const Variables& variables, const std::string& input)
{
    return Process(arguments, variables, input).wait();
}

bool isAlive(pid_t pid)
{
    const Strings status = statusOf(pid);
    return !status.empty() && status[0] != "Z";
}

std::vector<pid_t> descendantsOf(pid_t pid)
{
    std::multimap<pid_t, pid_t> children;
    for (const Path& entry : listFolder("/proc"))
        if (const auto own = static_cast<pid_t>(parseInteger(entry.filename().native()).value_or(0)); own != 0)
            if (const Strings status = statusOf(own); status.size() > 1)
                children.emplace(std::stoi(status[1]), own);
    std::vector<pid_t> found{pid};
    for (std::size_t i = 0; i < found.size(); ++i)
        for (auto [child, end] = children.equal_range(found[i]); child != end; ++child)
            found.push_back(child->second);
    return {found.begin() + 1, found.end()};
}

std::string commandLineOf(pid_t pid)
{
    return replaceAll(contentOf(compose("/proc/%1/cmdline", pid)), {"\0", 1}, " ");
}

Strings words(const std::string& text)
{
    const auto commands = valueOf(splitShellCommands(text));
    return commands.empty() ? Strings() : commands.front();
}

Finished CliTest::ringsideWith(const Strings& arguments, const std::string& input)
{
    Strings command = launcher;
    command.push_back(builtProgram("ringside"));
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run(command, variables, input);
}

Finished CliTest::ringside(const std::string& arguments, const std::string& input)
{
    return ringsideWith(words(arguments), input);
}

std::unique_ptr<Process> CliTest::startRingside(const std::string& arguments)
{
    return std::make_unique<Process>(
        words(shellJoin(launcher) + " " + shellQuote(builtProgram("ringside").string()) + " " + arguments), variables);
}

void CliTest::awaitResults(const std::string& folder)
{
    if (!eventually([&] { return contains(contentOf(folder + "/events.jsonl"), "{\"measured\""); }))
        throw std::runtime_error("no result came: " + contentOf(folder + "/events.jsonl"));
}

Strings causesIn(const Json& summary)
{
    Strings causes;
    for (const Json& finding : summary.at("findings"))
        causes.push_back(finding.at("cause"));
    return causes;
}

} // namespace ringside::test
