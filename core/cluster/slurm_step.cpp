#include "core/cluster/slurm_step.h"

#include "core/cluster/deployment.h"
#include "core/cluster/step_stream.h"
#include "core/protocol/messages.h"
#include "core/protocol/step_lines.h"

namespace ringside {
namespace {

void hearTask(SlurmStep::Task& task, std::string_view text)
{
    const auto after = [&](std::string_view mark) { return std::string(trim(text.substr(mark.size()))); };
    if (text.starts_with("RINGSIDE-NODE "))
        task.node = after("RINGSIDE-NODE ");
    else if (text.starts_with("RINGSIDE-SEND "))
        task.wanted = after("RINGSIDE-SEND ");
    else if (text.starts_with("RINGSIDE-ENDED"))
        task.ended = true;
    else if (text.starts_with(std::string{stepPieceMark, static_cast<char>(StepKind::Node)}))
        task.ready = true;
    else if (text.starts_with("RINGSIDE-FAILED "))
        task.said = after("RINGSIDE-FAILED ");
    else if (!text.starts_with("RINGSIDE-"))
        task.said.append(text).append("\n");
    keepTail(task.said);
}

std::string endOfText(const std::string& text)
{
    const std::string words = join(splitWords(text, "\n"), " ");
    return printable(words.substr(words.size() - std::min<std::size_t>(words.size(), 400)));
}

// The bytes reach every task, so they are sent only when no shell is still reading its script.
Status deployToAll(Stream& srun, Traffic& traffic, std::vector<SlurmStep::Task>& tasks, double patienceSeconds,
                   const std::stop_token& stop)
{
    const Waker unrung;
    for (auto lastHeard = Clock::now();;) {
        const bool open = srun.pump(traffic, true, unrung, Milliseconds(50));
        const std::size_t whole = traffic.incoming.rfind('\n') + 1;
        for (const std::string_view line : split(std::string_view(traffic.incoming).substr(0, whole), '\n'))
            if (const auto [task, text] = splitLabel(line); task >= 0 && task < std::ssize(tasks))
                hearTask(tasks[static_cast<std::size_t>(task)], text);
        traffic.incoming.erase(0, whole);
        lastHeard = whole > 0 ? Clock::now() : lastHeard;

        std::set<std::string> wanted;
        for (const SlurmStep::Task& task : tasks)
            if (!task.ready && !task.ended)
                wanted.insert(task.wanted);
        if (wanted.empty())
            return success;
        if (!open)
            return fail("%1", endOfText(traffic.errors));
        if (stop.stop_requested() || secondsSince(lastHeard) > patienceSeconds)
            return fail("timed out: no answer for %1", formatDuration(secondsSince(lastHeard)));
        if (wanted.contains(""))
            continue;
        if (wanted.size() > 1)
            return fail("the nodes are of several architectures");
        traffic.outgoing.append(agentBytesFor(*wanted.begin()));
        for (SlurmStep::Task& task : tasks)
            task.wanted.clear();
    }
}

} // namespace

Strings stepWrapper()
{
    return {"sh", "-c", R"(echo "RINGSIDE-NODE $SLURMD_NODENAME"; "$@" 2>&1; printf '\nRINGSIDE-ENDED\n')", "sh"};
}

Result<std::unique_ptr<SlurmStep>> SlurmStep::start(std::unique_ptr<Stream> srun, int tasks, const Profile& profile,
                                                    Attempt& attempt)
{
    constexpr double importSeconds = 1800;
    const std::string mark = randomHex(4);
    const std::string& setup = profile.access.setup;
    Traffic traffic{RS_TRY(deployScript({"step " + mark, "", setup, !setup.empty()}, attempt.stepSeconds())), {}, {}};
    auto step = std::make_unique<SlurmStep>();
    step->m_tasks.resize(static_cast<std::size_t>(tasks));
    RS_TRY(deployToAll(*srun, traffic, step->m_tasks,
                       profile.scheduler.image.empty() ? attempt.stepSeconds() : importSeconds, attempt.stop()));
    traffic.outgoing += "\n"; // ends the upload's last line
    step->m_link = std::make_unique<RelayLink>(stepAsRelay(std::move(srun), std::move(traffic), mark, tasks), "",
                                               std::chrono::hours(1));
    return step;
}

std::unique_ptr<Stream> SlurmStep::openAgent(const std::string& node) const
{
    const auto task = std::ranges::find(m_tasks, node, &Task::node);
    return task == m_tasks.end() || task->ended ? nullptr : m_link->start({std::to_string(task - m_tasks.begin())});
}

std::string SlurmStep::lastWordsOn(const std::string& node) const
{
    const auto task = std::ranges::find(m_tasks, node, &Task::node);
    return task == m_tasks.end() ? "" : endOfText(task->said);
}

} // namespace ringside
