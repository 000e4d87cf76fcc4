#pragma once

#include "core/diagnose/log_diagnoser.h"
#include "core/model/events.h"

namespace ringside {

// Reads the logs of a live run as they arrive, with the engine that explains any other log.
class LogWatch {
public:
    explicit LogWatch(std::string filePrefix) : m_filePrefix(std::move(filePrefix)) {}

    void add(const Output& output, const std::string& host);
    void addLauncher(const std::string& file, const std::string& lines);
    void watchRows(std::function<void(const Row&)> watcher) { m_diagnoser.parser().watchRows(std::move(watcher)); }
    void close() { m_closed = true; }

    [[nodiscard]] Topology topology() const { return topologyOf(m_diagnoser.parser().job()); }
    [[nodiscard]] std::string algorithmFor(const Row& row) const { return m_diagnoser.parser().algorithmFor(row); }
    // What any rank logged as read from its environment.
    [[nodiscard]] Variables variables() const;
    // Joins what the agents saw with what the logs say, into one list with one root cause. Call it once, last.
    Findings combine(Findings observed, RunStatus status);

private:
    std::string m_filePrefix;
    LogDiagnoser m_diagnoser{true};
    std::map<int, std::size_t> m_sources;
    bool m_closed = false;
};

} // namespace ringside
