

#include "agent/backends/nccl/communicator.h"
#include "agent/backends/nccl/validator.h"
#include "agent/host/gpus.h"

#include "agent/bench/driver.h"
#include "agent/host/pci.h"
#include "core/base/files.h"
#include <sched.h>

namespace ringside {
namespace {

constexpr std::uint64_t barrierScratchBytes = 64;

class NcclDriver final : public Driver {
public:
    explicit NcclDriver(Reporter& reporter) : m_reporter(reporter) {}

    Result<Ready> open(const Spawn& spawn) override
    {
        m_reporter.enter(Phase::Cuda);
        // Before the context is made, so that its host memory is on the GPU's socket too. A spare has threads already.
        if (cpu_set_t cpus{}; sched_getaffinity(0, sizeof cpus, &cpus) == 0) {
            cpus = cpusBeside("/", spawn.busId, cpus);
            for (const Path& thread : listFolder("/proc/self/task"))
                sched_setaffinity(std::atoi(thread.filename().c_str()), sizeof cpus, &cpus);
        }
        auto cuda = CudaApi::load();
        if (!cuda)
            return m_reporter.blame("library-not-found", cuda.error());
        m_cuda = std::make_unique<CudaApi>(*cuda);
        auto nccl = NcclApi::load(spawn.ncclLibrary);
        if (!nccl)
            return m_reporter.blame("library-not-found", nccl.error());
        m_nccl = std::make_unique<NcclApi>(*nccl);
        const int ordinal = RS_TRY(findGpu(spawn));
        RS_TRY(selectGpu(ordinal));

        Ready ready;
        ready.gpu = describeCudaDevice(m_cuda->library, ordinal);
        m_cuda->driverGetVersion(&ready.cudaDriverVersion);
        ready.ncclVersion = m_nccl->version;
        ready.ncclPath = m_nccl->library.path();
        return ready;
    }

    Result<std::string> makeEndpoint() override
    {
        ncclUniqueId id{};
        if (const ncclResult_t result = m_nccl->getUniqueId(&id); result != ncclSuccess)
            return m_nccl->describe(result, "ncclGetUniqueId");
        return toHex({id.internal, sizeof id.internal});
    }

    Result<Buffers> join(const Measure& plan) override
    {
        const Sweep& sweep = plan.sweep;
        if (sweep.graphLaunches > 0 && m_cuda->graphInstantiate == nullptr)
            return fail("CUDA graphs need a driver for CUDA 11.4 or later");
        m_world = std::make_unique<Communicator>(*m_cuda, *m_nccl, m_stream);
        RS_TRY(m_world->connect(plan.world, m_reporter.rank()));
        if (!plan.groups.empty()) {
            m_group = std::make_unique<Communicator>(*m_cuda, *m_nccl, m_stream);
            RS_TRY(m_group->connect(groupOf(plan, m_reporter.rank()), m_reporter.rank()));
        }

        m_reporter.enter(Phase::Buffers);
        if (sweep.checks > 0 && !m_validator)
            m_validator = std::make_unique<Validator>(*m_cuda, m_reporter);
        const std::uint64_t bytes = std::max<std::uint64_t>(sweep.maxBytes, 16);
        m_scratch = RS_TRY(allocate(barrierScratchBytes));
        Buffers buffers;
        for (char** buffer : {&buffers.send, &buffers.receive}) {
            *buffer = RS_TRY(allocate(bytes));
            RS_TRY(tested().registerBuffer(sweep.registration, *buffer, bytes));
        }
        return buffers;
    }

    Status joinGroups(const std::vector<Team>& groups) override
    {
        for (const Team& group : groups) {
            if (!has(group.ranks, m_reporter.rank()))
                continue;
            const auto index = static_cast<std::size_t>(&group - groups.data());
            RS_TRY(m_replayed.try_emplace(index, *m_cuda, *m_nccl, m_stream)
                       .first->second.connect(group, m_reporter.rank()));
            m_reporter.noteActivity();
        }
        return success;
    }

    void useGroup(std::size_t index, const Team&) override { m_used = &m_replayed.at(index); }

    Status leave() override
    {
        m_used = nullptr;
        for (auto& [index, communicator] : std::exchange(m_replayed, {}))
            RS_TRY(communicator.destroy());
        for (auto* communicator : {&m_group, &m_world})
            if (const auto owned = std::move(*communicator))
                RS_TRY(owned->destroy());
        for (char* memory : std::exchange(m_allocations, {})) {
            if (m_nccl->memAlloc != nullptr)
                m_nccl->memFree(memory);
            else
                m_cuda->memFree(deviceAddress(memory));
        }
        return success;
    }

    Status barrier() override
    {
        RS_TRY(m_world->enqueueBarrier(m_scratch));
        return drain();
    }

    Status runOnce(const Operation& operation, Buffers pointers) override
    {
        RS_TRY(tested().enqueue(operation, pointers));
        return drain();
    }

    Status runAsGraph(const Operation& operation, Buffers pointers) override
    {
        const auto launchOnce = [&](const auto& launch) -> Status {
            RS_TRY(launch());
            return drain();
        };
        return withGraph([&] { return tested().enqueue(operation, pointers); }, launchOnce);
    }

    Result<Timing> time(const Loop& loop, const Sweep& sweep) override
    {
        return sweep.graphLaunches > 0 ? timeGraph(loop, sweep) : timeCalls(loop, sweep);
    }

    Status write(const std::vector<Segment>& segments) override { return m_validator->write(segments); }

    Result<std::uint64_t> countWrong(const std::vector<Segment>& segments) override
    {
        return m_validator->countWrong(segments);
    }

private:
    Communicator& tested() { return m_used != nullptr ? *m_used : m_group ? *m_group : *m_world; }
    Status check(CUresult result, const char* action) const { return m_cuda->check(result, action); }

    Result<int> findGpu(const Spawn& spawn)
    {
        int count = 0;
        RS_TRY(check(m_cuda->init(0), "cuInit"));
        RS_TRY(check(m_cuda->deviceGetCount(&count), "cuDeviceGetCount"));
        const auto isIt = [&](int ordinal) {
            return describeCudaDevice(m_cuda->library, ordinal).busId == spawn.busId;
        };
        // Its own number first, since MIG instances share a bus id.
        if (spawn.gpu < count && (spawn.busId.empty() || isIt(spawn.gpu)))
            return spawn.gpu;
        for (int ordinal = 0; ordinal < count; ++ordinal)
            if (isIt(ordinal))
                return ordinal;
        return m_reporter.blame("invalid-device-ordinal",
                                fail("invalid device ordinal: GPU %1 (%2) is not among the %3 that CUDA sees",
                                     spawn.gpu, spawn.busId, count));
    }

    Status selectGpu(int ordinal)
    {
        CUdevice device = 0;
        CUcontext context = nullptr;
        RS_TRY(check(m_cuda->deviceGet(&device, ordinal), "cuDeviceGet"));
        RS_TRY(check(m_cuda->primaryCtxRetain(&context, device), "creating the CUDA context"));
        RS_TRY(check(m_cuda->ctxSetCurrent(context), "cuCtxSetCurrent"));
        return check(m_cuda->streamCreate(&m_stream, CU_STREAM_NON_BLOCKING), "cuStreamCreate");
    }

    Result<char*> allocate(std::uint64_t bytes)
    {
        const std::string action = "allocating " + formatBytes(bytes) + " of GPU memory";
        void* memory = nullptr;
        if (m_nccl->memAlloc == nullptr)
            RS_TRY(check(m_cuda->memAlloc(reinterpret_cast<CUdeviceptr*>(&memory), bytes), action.c_str()));
        else if (const ncclResult_t result = m_nccl->memAlloc(&memory, bytes); result != ncclSuccess)
            return m_nccl->describe(result, action.c_str());
        m_allocations.push_back(static_cast<char*>(memory));
        RS_TRY(check(m_cuda->memsetAsync(deviceAddress(memory), 0, bytes, m_stream), "cuMemset"));
        m_reporter.noteActivity();
        return m_allocations.back();
    }

    // Puts an event on the stream. drain() counts each one that completes as progress.
    Status mark() { return check(m_cuda->eventRecord(m_events[m_marks++], m_stream), "cuEventRecord"); }

    // Polls, because a blocking wait would never learn of a network error.
    Status drain()
    {
        const std::size_t marks = std::exchange(m_marks, 0);
        for (std::size_t passed = 0;; sched_yield()) {
            if (const CUresult state = m_cuda->streamQuery(m_stream); state != CUDA_ERROR_NOT_READY)
                return check(state, "an operation on the GPU");
            RS_TRY(m_world->health());
            if (&tested() != m_world.get())
                RS_TRY(tested().health());
            if (passed < marks && m_cuda->eventQuery(m_events[passed]) == CUDA_SUCCESS) {
                ++passed;
                m_reporter.noteActivity();
            }
        }
    }

    Status enqueueIteration(const Loop& loop, const Sweep& sweep, int iteration)
    {
        // Hypercube's steps depend on each other, so they cannot share a group.
        const bool grouped = sweep.aggregated > 1 && loop.operation.series.collective != Collective::Hypercube;
        const auto calls = static_cast<std::uint64_t>(sweep.aggregated);
        if (grouped)
            RS_TRY(tested().beginGroup());
        for (std::uint64_t call = 0; call < calls; ++call)
            RS_TRY(
                tested().enqueue(loop.operation, loop.pointersOfCall(static_cast<unsigned>(iteration) * calls + call)));
        m_reporter.noteActivity();
        return grouped ? tested().endGroup() : success;
    }

    // Times `rounds` rounds of `calls` operations each, from a barrier until the stream is idle.
    Result<Timing> timeRounds(int rounds, double calls, bool marked, bool perRound, const auto& enqueueRound)
    {
        const std::size_t events = marked || perRound ? static_cast<std::size_t>(rounds) + 1 : 0;
        while (m_events.size() < events)
            RS_TRY(check(m_cuda->eventCreate(&m_events.emplace_back(), CU_EVENT_DEFAULT), "cuEventCreate"));
        RS_TRY(barrier());
        const auto start = Clock::now();
        if (perRound)
            RS_TRY(mark());
        for (int round = 0; round < rounds; ++round) {
            RS_TRY(enqueueRound(round));
            if (events != 0)
                RS_TRY(mark());
        }
        RS_TRY(drain());
        Timing timing{secondsSince(start) * 1e6 / rounds / calls, {}};
        for (std::size_t i = 1; perRound && i < events; ++i) {
            float milliseconds = 0;
            RS_TRY(check(m_cuda->eventElapsedTime(&milliseconds, m_events[i - 1], m_events[i]), "cuEventElapsedTime"));
            timing.iterationsUs.push_back(static_cast<double>(milliseconds) * 1e3 / calls);
        }
        return timing;
    }

    Result<Timing> timeCalls(const Loop& loop, const Sweep& sweep)
    {
        return timeRounds(sweep.iterations, sweep.aggregated, loop.slow, sweep.perIteration,
                          [&](int iteration) { return enqueueIteration(loop, sweep, iteration); });
    }

    // Captures what `enqueue` puts on the stream, and gives `use` the means to launch it.
    Status withGraph(const std::function<Status()>& enqueue,
                     const std::function<Status(const std::function<Status()>&)>& use)
    {
        CUgraph graph = nullptr;
        CUgraphExec executable = nullptr;
        RS_TRY(check(m_cuda->beginCapture(m_stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL), "starting a graph capture"));
        RS_TRY(enqueue());
        RS_TRY(check(m_cuda->endCapture(m_stream, &graph), "capturing a CUDA graph"));
        RS_TRY(check(m_cuda->graphInstantiate(&executable, graph, 0), "cuGraphInstantiate"));
        RS_TRY(use([&] {
            m_reporter.noteActivity();
            return check(m_cuda->graphLaunch(executable, m_stream), "cuGraphLaunch");
        }));
        m_cuda->graphExecDestroy(executable);
        m_cuda->graphDestroy(graph);
        return success;
    }

    Result<Timing> timeGraph(const Loop& loop, const Sweep& sweep)
    {
        Timing timing;
        const auto enqueueLoop = [&]() -> Status {
            for (int iteration = 0; iteration < sweep.iterations; ++iteration)
                RS_TRY(enqueueIteration(loop, sweep, iteration));
            return success;
        };
        const auto timeLaunches = [&](const std::function<Status()>& launch) -> Status {
            timing = RS_TRY(timeRounds(sweep.graphLaunches, 1.0 * sweep.iterations * sweep.aggregated, loop.slow, false,
                                       [&](int) { return launch(); }));
            return success;
        };
        RS_TRY(withGraph(enqueueLoop, timeLaunches));
        return timing;
    }

    Reporter& m_reporter;
    std::unique_ptr<CudaApi> m_cuda;
    std::unique_ptr<NcclApi> m_nccl;
    CUstream m_stream = nullptr;
    std::unique_ptr<Validator> m_validator;
    std::unique_ptr<Communicator> m_world;
    std::unique_ptr<Communicator> m_group;
    std::map<std::size_t, Communicator> m_replayed;
    Communicator* m_used = nullptr;
    std::vector<char*> m_allocations;
    char* m_scratch = nullptr;
    std::vector<CUevent> m_events;
    std::size_t m_marks = 0;
};

} // namespace

Result<std::unique_ptr<Driver>> makeNcclDriver(Reporter& reporter)
{
    return std::unique_ptr<Driver>(std::make_unique<NcclDriver>(reporter));
}

} // namespace ringside
