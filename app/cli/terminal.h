#pragma once

#include "core/base/result.h"
#include "core/cluster/prompts.h"

#include <cstdio>

namespace ringside {

void print(std::string_view text, std::FILE* stream = stdout);
// Whether all that was printed to stdout got there.
Status outputHealth();
bool isTerminal(std::FILE* stream);
// Adds an ANSI style, such as "1;31", where the stream shows it.
std::string styled(std::string_view text, const char* style, std::FILE* stream = stdout);
// Rows of cells in columns as wide as their content.
std::string alignedTable(const std::vector<Strings>& rows);
std::string wrapped(std::string_view text, std::string_view firstIndent, std::size_t indent);

// Set by the first Ctrl-C, SIGTERM or SIGHUP, or when the reader of stdout goes away. A second signal ends the process
// at once. Call before starting threads.
std::stop_token stopOnSignals();

// Asks on the controlling terminal, so that it works while stdin and stdout are redirected.
class TerminalPrompter final : public Prompter {
public:
    explicit TerminalPrompter(bool acceptNewKeys) : m_acceptNewKeys(acceptNewKeys) {}

    bool trust(const std::vector<UnknownHostKey>& keys, const std::stop_token& stop) override;
    std::optional<std::string> ask(const Question& question, const std::stop_token& stop) override;
    // While true, nothing should draw over the question.
    [[nodiscard]] bool asking() const { return m_asking; }

private:
    bool m_acceptNewKeys;
    std::atomic<bool> m_asking = false;
};

} // namespace ringside
