#include "core/cluster/step_stream.h"

#include "core/protocol/relay_frames.h"
#include "core/protocol/step_lines.h"

#include <map>

namespace ringside {
namespace {

class StepStream final : public Stream {
public:
    StepStream(std::unique_ptr<Stream> srun, Traffic traffic, std::string mark, int tasks)
        : m_srun(std::move(srun)), m_traffic(std::move(traffic)), m_mark(std::move(mark)), m_gathering(tasks / 10)
    {
    }

    bool pump(Traffic& traffic, bool reading, const Waker& waker, Milliseconds timeout) override
    {
        const Status understood =
            takeFrames(traffic.outgoing, [&](const Frame& frame) { take(frame, traffic.incoming); });
        if (Clock::now() >= m_lastSent + m_gathering)
            sendOrders();
        const bool open =
            m_srun->pump(m_traffic, reading, waker, m_orders.empty() ? timeout : m_gathering) && understood;
        const std::size_t whole = m_traffic.incoming.rfind('\n') + 1;
        for (const std::string_view line : split(std::string_view(m_traffic.incoming).substr(0, whole), '\n'))
            pass(line, traffic.incoming);
        m_traffic.incoming.erase(0, whole);
        if (!open) {
            for (const auto& [task, channel] : m_channels) {
                appendFrame(traffic.incoming, {FrameKind::Errors, channel, m_traffic.errors});
                appendFrame(traffic.incoming, {FrameKind::Ended, channel, {}});
            }
        }
        return open;
    }

    void closeInput() override { m_srun->closeInput(); }

private:
    struct Task {
        int number = 0;
        std::string unsent;
        std::size_t ordersBefore = 0; // up to its last one among those that wait
    };

    void take(const Frame& frame, std::string& replies)
    {
        if (frame.kind == FrameKind::Ping)
            return appendFrame(replies, {});
        Task& task = m_tasks[frame.channel];
        if (frame.kind == FrameKind::Start) {
            task.number = static_cast<int>(parseInteger(split(frame.bytes, '\0').front()).value_or(0));
            m_channels[task.number] = frame.channel;
        }
        if (frame.kind != FrameKind::Data)
            return order(task, frame.kind == FrameKind::Start ? StepKind::Start : StepKind::End, {});
        task.unsent += frame.bytes;
        for (std::size_t end = 0; (end = task.unsent.find('\n')) != std::string::npos; task.unsent.erase(0, end + 1))
            order(task, StepKind::Line, task.unsent.substr(0, end));
    }

    // Every node reads every line, so one that many tasks get is sent once, unless that would change a task's order.
    void order(Task& task, StepKind kind, const std::string& bytes)
    {
        std::size_t& place = m_places[static_cast<char>(kind) + bytes];
        if (place <= task.ordersBefore) {
            m_orders.push_back({static_cast<char>(kind) + bytes, {}});
            place = m_orders.size();
        }
        m_orders[place - 1].second.insert(task.number);
        task.ordersBefore = place;
    }

    void sendOrders()
    {
        if (m_orders.empty())
            return;
        for (const auto& [line, tasks] : std::exchange(m_orders, {}))
            m_traffic.outgoing.append(m_mark)
                .append(" ")
                .append(taskRanges(tasks))
                .append(" ")
                .append(line)
                .append("\n");
        m_places.clear();
        for (auto& [channel, task] : m_tasks)
            task.ordersBefore = 0;
        m_lastSent = Clock::now();
    }

    void pass(std::string_view line, std::string& frames) const
    {
        const auto [task, text] = splitLabel(line);
        if (text.size() < 2 || text.front() != stepPieceMark || !m_channels.contains(task))
            return;
        const auto kind = static_cast<StepKind>(text[1]);
        const std::string bytes =
            std::string(text.substr(2)) + (kind == StepKind::Line || kind == StepKind::Errors ? "\n" : "");
        appendFrame(frames, {kind == StepKind::End      ? FrameKind::Ended
                             : kind == StepKind::Errors ? FrameKind::Errors
                                                        : FrameKind::Data,
                             m_channels.at(task), bytes});
    }

    std::unique_ptr<Stream> m_srun;
    Traffic m_traffic;
    std::string m_mark;
    Milliseconds m_gathering; // how long orders wait for their like
    std::map<std::int64_t, Task> m_tasks;
    std::map<int, std::int64_t> m_channels;
    std::vector<std::pair<std::string, std::set<int>>> m_orders;
    std::map<std::string, std::size_t> m_places; // in m_orders, from 1
    Clock::time_point m_lastSent;
};

} // namespace

std::pair<int, std::string_view> splitLabel(std::string_view line)
{
    const std::size_t colon = line.substr(0, 10).find(": ");
    const auto task = colon == std::string_view::npos ? std::nullopt : parseInteger(trim(line.substr(0, colon)));
    return task ? std::pair(static_cast<int>(*task), line.substr(colon + 2)) : std::pair(-1, line);
}

std::unique_ptr<Stream> stepAsRelay(std::unique_ptr<Stream> srun, Traffic traffic, std::string mark, int tasks)
{
    return std::make_unique<StepStream>(std::move(srun), std::move(traffic), std::move(mark), tasks);
}

} // namespace ringside
