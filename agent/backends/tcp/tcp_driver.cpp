

#include "agent/backends/tcp/host_reduce.h"
#include "agent/backends/tcp/mesh.h"

#include "agent/bench/driver.h"
#include <cstdio>
#include <cstring>

namespace ringside {
namespace {

// From this size a send that has returned may still sit in the kernel for long enough to matter.
constexpr std::uint64_t bufferedBytes = 64 * kibibyte;
constexpr std::uint64_t elementsPerStep = 4 * mebibyte;
// A ring sends ranks times as many messages as a tree, which is all that counts while each would fill one packet.
constexpr std::uint64_t largestTreeShare = kibibyte;
constexpr int fewestInATree = 8;
constexpr std::size_t mostLenders = 16; // each takes two descriptors

int rankAtDistance(const Team& team, TeamPosition seat, int distance)
{
    return team.ranks[static_cast<std::size_t>((seat.rank + distance + seat.ranks) % seat.ranks)];
}

class TcpDriver final : public Driver {
public:
    explicit TcpDriver(Reporter& reporter) : m_reporter(reporter), m_mesh(reporter) {}

    Result<Ready> open(const Spawn& spawn) override
    {
        m_spawn = spawn;
        return Ready{};
    }

    Result<std::string> makeEndpoint() override
    {
        const std::string endpoint = RS_TRY(m_mesh.listen(m_spawn.listenAddress));
        std::printf("TCP INFO rank %d listens on %s\n", m_spawn.rank, endpoint.c_str());
        return endpoint;
    }

    Result<Buffers> join(const Measure& plan) override
    {
        m_world = plan.world;
        m_group = groupOf(plan, m_spawn.rank);
        const std::set<int> peers = neededPeers(has(plan.sweep.collectives, Collective::AllToAll));
        RS_TRY(m_mesh.connect(m_world, peers, m_spawn.token));
        std::printf("TCP INFO rank %d connected to ranks %s\n", m_spawn.rank,
                    joinNumbers({peers.begin(), peers.end()}, " ").c_str());

        m_reporter.enter(Phase::Buffers);
        const bool reducing = has(plan.sweep.collectives, Collective::AllReduce);
        try {
            m_send.resize(plan.sweep.maxBytes + 1);
            m_receive.resize(plan.sweep.maxBytes + 1);
            m_incoming.resize(
                reducing
                    ? std::max(plan.sweep.maxBytes / m_group.ranks.size(), largestTreeShare * m_group.ranks.size()) + 16
                    : 0);
        } catch (const std::bad_alloc&) {
            return fail("not enough memory for buffers of %1", formatBytes(plan.sweep.maxBytes));
        }
        return Buffers{m_send.data(), m_receive.data()};
    }

    Status joinGroups(const std::vector<Team>&) override
    {
        m_replaying = true;
        m_incoming.resize(m_send.size() + 16);
        return success;
    }

    void useGroup(std::size_t, const Team& group) override { m_group = group; }

    Status leave() override
    {
        m_mesh.close();
        m_lent = false;
        return success;
    }

    Status barrier() override { return meet(m_world); }

    Status runOnce(const Operation& operation, Buffers pointers) override
    {
        if (operation.series.collective == Collective::AllReduce)
            return operation.ranks >= fewestInATree && operation.blockBytes() <= largestTreeShare * m_group.ranks.size()
                       ? treeAllReduce(operation, pointers)
                       : ringAllReduce(operation, pointers);
        if (has(std::array{Collective::AllGather, Collective::ReduceScatter, Collective::Broadcast, Collective::Reduce},
                operation.series.collective))
            return runPeerByPeer(operation, pointers);
        std::vector<Transfer> remote;
        const char* toSelf = nullptr;
        for (Transfer transfer : transfersOf(operation, pointers)) {
            transfer.peer = m_group.ranks.at(static_cast<std::size_t>(transfer.peer));
            if (transfer.peer != m_spawn.rank)
                remote.push_back(transfer);
            else if (transfer.sending)
                toSelf = transfer.data;
            else if (toSelf != nullptr)
                std::memmove(transfer.data, toSelf, transfer.bytes);
        }
        // What is sent changes only in place, where the result is undefined, or at `write`, which waits for the peers.
        const bool lend = !m_replaying && operation.blockBytes() >= bufferedBytes * 4 && remote.size() <= mostLenders;
        m_lent = m_lent || lend;
        return m_mesh.exchange(std::move(remote), lend);
    }

    Result<Timing> time(const Loop& loop, const Sweep& sweep) override
    {
        Timing timing;
        std::uint64_t calls = 0;
        RS_TRY(barrier());
        const auto start = Clock::now();
        for (int iteration = 0; iteration < sweep.iterations; ++iteration) {
            const auto iterationStart = sweep.perIteration ? Clock::now() : start;
            for (int i = 0; i < sweep.aggregated; ++i)
                RS_TRY(runOnce(loop.operation, loop.pointersOfCall(calls++)));
            if (sweep.perIteration)
                timing.iterationsUs.push_back(secondsSince(iterationStart) * 1e6 / sweep.aggregated);
            m_reporter.noteActivity();
        }
        if (loop.operation.shape.sizeBytes >= bufferedBytes)
            RS_TRY(meet(m_group));
        timing.timeUs = secondsSince(start) * 1e6 / static_cast<double>(calls);
        return timing;
    }

    Status write(const std::vector<Segment>& segments) override
    {
        if (std::exchange(m_lent, false))
            RS_TRY(meet(m_group));
        inSteps(segments, [](char* data, Bits count, const Pattern& pattern) {
            if (pattern.fill == Fill::Zero)
                std::memset(data, 0, count);
            else
                fillElements(data, count, pattern);
        });
        return success;
    }

    Result<std::uint64_t> countWrong(const std::vector<Segment>& segments) override
    {
        std::uint64_t wrong = 0;
        inSteps(segments, [&](const char* data, Bits count, const Pattern& pattern) {
            wrong += countWrongElements(data, count, pattern);
        });
        return wrong;
    }

private:
    // Gigabytes take seconds on a CPU, which must not look like a stall.
    void inSteps(const std::vector<Segment>& segments, const auto& work)
    {
        for (const Segment& segment : segments) {
            for (std::uint64_t done = 0; done < segment.count; done += elementsPerStep) {
                Pattern pattern = segment.pattern;
                pattern.first += done;
                work(segment.data + done * static_cast<unsigned>(pattern.format.bytes),
                     std::min(elementsPerStep, segment.count - done), pattern);
                m_reporter.noteActivity();
            }
        }
    }

    [[nodiscard]] std::set<int> neededPeers(bool wholeGroup) const
    {
        std::set<int> peers;
        if (wholeGroup)
            peers.insert(m_group.ranks.begin(), m_group.ranks.end());
        for (const Team* team : {&m_world, &m_group}) {
            const TeamPosition seat = positionIn(*team, m_spawn.rank);
            for (int distance = 1; distance < seat.ranks; distance *= 2)
                peers.insert({rankAtDistance(*team, seat, distance), rankAtDistance(*team, seat, -distance)});
        }
        peers.erase(m_spawn.rank);
        return peers;
    }

    // A dissemination barrier.
    Status meet(const Team& team)
    {
        const TeamPosition seat = positionIn(team, m_spawn.rank);
        char out = 0;
        char in = 0;
        for (int distance = 1; distance < seat.ranks; distance *= 2)
            RS_TRY(m_mesh.exchange({{rankAtDistance(team, seat, distance), &out, 1, true},
                                    {rankAtDistance(team, seat, -distance), &in, 1, false}}));
        return success;
    }

    // The collectives that only a replay has.
    Status runPeerByPeer(const Operation& operation, Buffers pointers)
    {
        const Collective collective = operation.series.collective;
        const TeamPosition seat{operation.rank, operation.ranks};
        const std::uint64_t block = operation.blockBytes();
        const auto sends = [&](int from, int to) {
            return !hasRoot(collective) || (collective == Collective::Broadcast ? from : to) == operation.series.root;
        };
        const auto blockOf = [&](char* base, int rank, Collective divided) {
            return base + (collective == divided ? block * static_cast<unsigned>(rank) : 0);
        };
        if (sends(seat.rank, seat.rank))
            std::memmove(blockOf(pointers.receive, seat.rank, Collective::AllGather),
                         blockOf(pointers.send, seat.rank, Collective::ReduceScatter), block);
        for (int distance = 1; distance < seat.ranks && block != 0; ++distance) {
            const int to = (seat.rank + distance) % seat.ranks;
            const int from = (seat.rank + seat.ranks - distance) % seat.ranks;
            std::vector<Transfer> transfers;
            if (sends(seat.rank, to))
                transfers.push_back({rankAtDistance(m_group, seat, distance),
                                     blockOf(pointers.send, to, Collective::ReduceScatter), block, true});
            if (sends(from, seat.rank))
                transfers.push_back(
                    {rankAtDistance(m_group, seat, -distance),
                     reduces(collective) ? m_incoming.data() : blockOf(pointers.receive, from, Collective::AllGather),
                     block, false});
            RS_TRY(m_mesh.exchange(std::move(transfers)));
            if (reduces(collective) && sends(from, seat.rank))
                reduceOnHost(operation.series.type, operation.series.reduction, pointers.receive, m_incoming.data(),
                             operation.shape.count);
        }
        return success;
    }

    // Up a binomial tree to the first rank, and back down.
    Status treeAllReduce(const Operation& operation, Buffers pointers)
    {
        const TeamPosition seat{operation.rank, operation.ranks};
        const auto move = [&](int distance, char* data, bool sending) {
            return m_mesh.exchange({{rankAtDistance(m_group, seat, distance), data, operation.blockBytes(), sending}});
        };
        std::memmove(pointers.receive, pointers.send, operation.blockBytes());
        int distance = 1;
        for (; distance < seat.ranks && seat.rank % (2 * distance) == 0; distance *= 2) {
            if (seat.rank + distance >= seat.ranks)
                continue;
            RS_TRY(move(distance, m_incoming.data(), false));
            reduceOnHost(operation.series.type, operation.series.reduction, pointers.receive, m_incoming.data(),
                         operation.shape.count);
        }
        if (seat.rank != 0) {
            RS_TRY(move(-distance, pointers.receive, true));
            RS_TRY(move(-distance, pointers.receive, false));
        }
        while ((distance /= 2) > 0)
            RS_TRY(seat.rank + distance < seat.ranks ? move(distance, pointers.receive, true) : success);
        return success;
    }

    Status ringAllReduce(const Operation& operation, Buffers pointers)
    {
        const TeamPosition seat{operation.rank, operation.ranks};
        const std::uint64_t width = bytesPerElement(operation.series.type);
        const auto chunk = [&](int turnsBack) {
            const auto ranks = static_cast<std::uint64_t>(seat.ranks);
            const auto index = static_cast<std::uint64_t>(seat.rank - turnsBack + 2 * seat.ranks) % ranks;
            const std::uint64_t begin = operation.shape.count * index / ranks * width;
            return std::span(pointers.receive + begin, operation.shape.count * (index + 1) / ranks * width - begin);
        };
        std::memmove(pointers.receive, pointers.send, operation.blockBytes());
        for (int step = 0; step < 2 * (seat.ranks - 1); ++step) {
            const bool reducing = step < seat.ranks - 1;
            const std::span<char> out = chunk(step);
            const std::span<char> in = chunk(step + 1);
            RS_TRY(m_mesh.exchange(
                {{rankAtDistance(m_group, seat, 1), out.data(), out.size(), true},
                 {rankAtDistance(m_group, seat, -1), reducing ? m_incoming.data() : in.data(), in.size(), false}}));
            if (reducing)
                reduceOnHost(operation.series.type, operation.series.reduction, in.data(), m_incoming.data(),
                             in.size() / width);
        }
        return success;
    }

    Reporter& m_reporter;
    Mesh m_mesh;
    Spawn m_spawn;
    Team m_world;
    Team m_group;
    std::vector<char> m_send;
    std::vector<char> m_receive;
    std::vector<char> m_incoming;
    bool m_lent = false;
    bool m_replaying = false;
};

} // namespace

Result<std::unique_ptr<Driver>> makeTcpDriver(Reporter& reporter)
{
    return std::unique_ptr<Driver>(std::make_unique<TcpDriver>(reporter));
}

} // namespace ringside
