#include "agent/backends/gpu/gemm_load.h"
#include "agent/backends/gpu/load_watch.h"
#include "agent/host/gpus.h"
#include "agent/host/nccl_search.h"
#include "agent/services/service.h"
#include "core/base/threads.h"
#include <future>

namespace ringside {

namespace {

class GpuTestService {
public:
    GpuTestService(const TestGpus& order, const SharedLibrary& cuda) : m_order(order), m_nvml(Nvml::start())
    {
        for (const auto& [busId, number] : order.gpus) {
            m_gpus.emplace_back(cuda, busId, number);
            if (m_nvml)
                m_watches.emplace_back(*m_nvml, busId, number);
        }
    }

    Status run()
    {
        std::future<void> work = std::async(std::launch::async, [this] { runTests(); });
        for (int tick = 0; work.wait_for(Milliseconds(100)) != std::future_status::ready; ++tick) {
            for (std::size_t i = 0; i < m_watches.size(); ++i)
                m_watches[i].sample(isBusy(m_gpus[i]));
            if (tick % 10 == 0)
                RS_TRY(reply(soFar(false)));
        }
        for (LoadWatch& watch : m_watches) {
            watch.sample(false);
            watch.readMemoryRepairs();
        }
        return reply(soFar(true));
    }

private:
    static bool isBusy(const CudaGpu& gpu) { return gpu.busySince.load() != Clock::time_point(); }

    GpusTested soFar(bool finished)
    {
        const std::scoped_lock lock(m_guard);
        GpusTested tested{m_order.serial, finished, ++m_beat, m_results};
        std::ranges::transform(m_watches, std::back_inserter(tested.loads), &LoadWatch::seen);
        for (const CudaGpu& gpu : m_gpus)
            if (const Clock::time_point since = gpu.busySince; since != Clock::time_point())
                tested.quietSeconds[gpu.busId] = secondsSince(since);
        return tested;
    }

    void keep(const GpuResult& result)
    {
        const std::scoped_lock lock(m_guard);
        std::erase_if(m_results, [&](const GpuResult& old) {
            return std::tie(old.test, old.gpu, old.peer) == std::tie(result.test, result.gpu, result.peer);
        });
        m_results.push_back(result);
    }

    // On a thread of its own, which the work binds to that GPU's CPUs.
    std::future<void> startOn(CudaGpu& gpu, GpuTest test, std::function<void()> work)
    {
        return std::async(std::launch::async, [this, &gpu, test, work = std::move(work)] {
            gpu.busySince = Clock::now();
            const Status ran = catching([&] { return work(), Status(success); });
            if (!ran)
                keep({.test = test, .gpu = gpu.number, .problem = ran.error().text(), .skipped = true});
            gpu.busySince = Clock::time_point();
        });
    }

    void runTests()
    {
        const OnGpuResult report = [this](const GpuResult& result) { keep(result); };
        std::vector<CudaGpu*> working;
        for (CudaGpu& gpu : m_gpus)
            startOn(gpu, GpuTest::HostToGpu, [&] {
                const Status entered = gpu.enter();
                entered ? working.push_back(&gpu)
                        : keep(gpu.failure(m_order.copies ? GpuTest::HostToGpu : GpuTest::Gemm, entered.error()));
            }).wait();
        for (CudaGpu* gpu : m_order.copies ? working : std::vector<CudaGpu*>()) {
            std::vector<CudaGpu*> others = working;
            std::erase(others, gpu);
            startOn(*gpu, GpuTest::HostToGpu, [&] { testCopies(*gpu, others, report); }).wait();
        }
        if (m_order.gemmSeconds <= 0 || working.empty())
            return;
        const Result<SharedLibrary> cublas = loadCublas();
        const GemmInputs inputs(cublas ? m_order.gemmSize : 0);
        std::vector<std::future<void>> running;
        for (CudaGpu* gpu : working)
            running.push_back(startOn(*gpu, GpuTest::Gemm, [&, gpu] {
                cublas ? runGemm(*gpu, *cublas, inputs, m_order.gemmSeconds, report)
                       : keep({.test = GpuTest::Gemm,
                               .gpu = gpu->number,
                               .problem = cublas.error().text(),
                               .skipped = true});
            }));
    }

    const TestGpus& m_order;
    const std::optional<Nvml> m_nvml;
    std::deque<CudaGpu> m_gpus;
    std::vector<LoadWatch> m_watches; // beside the GPUs, or none
    int m_beat = 0;
    std::mutex m_guard;
    std::vector<GpuResult> m_results;
};

} // namespace

Status serve(const TestGpus& order, Orders&)
{
    const Result<SharedLibrary> cuda = SharedLibrary::load(cudaFileName);
    if (cuda)
        return GpuTestService(order, *cuda).run();
    GpusTested tested{order.serial, true};
    for (const auto& [busId, number] : order.gpus)
        tested.results.push_back(
            {.test = GpuTest::HostToGpu, .gpu = number, .problem = cuda.error().text(), .skipped = true});
    return reply(tested);
}

} // namespace ringside
