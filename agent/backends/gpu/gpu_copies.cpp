#include "agent/backends/gpu/gpu_copies.h"
#include "agent/bench/pattern.h"
#include "core/base/statistics.h"
#include <bit>
#include <cstring>

namespace ringside {

namespace {

class CopyTester {
public:
    explicit CopyTester(CudaGpu& gpu) : m_gpu(gpu) {}

    Status prepare()
    {
        RS_TRY(m_gpu.enter());
        m_bytes = std::min(512 * mebibyte, std::bit_floor(m_gpu.memoryBytes() / 16));
        m_pattern = RS_TRY(m_gpu.allocatePinned(m_bytes));
        m_readBack = RS_TRY(m_gpu.allocatePinned(m_bytes));
        m_source = RS_TRY(m_gpu.allocate(m_bytes));
        for (std::uint64_t word = 0; word < m_bytes / 8; ++word)
            wordsOf(m_pattern)[word] = scramble(static_cast<Bits>(m_gpu.number), word);
        return success;
    }

    Result<GpuResult> fromHost()
    {
        const double rate = RS_TRY(rateOf([&] {
            return m_gpu.call("cuMemcpyHtoDAsync_v2", m_source.get(), m_pattern.get(), m_bytes, m_gpu.stream());
        }));
        return GpuResult{.test = GpuTest::HostToGpu,
                         .gpu = m_gpu.number,
                         .value = rate,
                         .wrong = RS_TRY(countWrongIn(m_gpu, m_source))};
    }

    Result<GpuResult> toHost()
    {
        std::memset(m_readBack.get(), 0, m_bytes);
        const double rate = RS_TRY(rateOf([&] {
            return m_gpu.call("cuMemcpyDtoHAsync_v2", m_readBack.get(), m_source.get(), m_bytes, m_gpu.stream());
        }));
        return GpuResult{.test = GpuTest::GpuToHost, .gpu = m_gpu.number, .value = rate, .wrong = countWrongReadBack()};
    }

    // Within one GPU, each byte is both read and written.
    Result<GpuResult> toGpu(CudaGpu& to)
    {
        const bool own = &to == &m_gpu;
        GpuResult result{own ? GpuTest::Memory : GpuTest::Peer, m_gpu.number, own ? -1 : to.number};
        if (!own && !RS_TRY(m_gpu.openWayTo(to))) {
            std::tie(result.problem, result.skipped) = std::pair("there is no peer-to-peer access", true);
            return result;
        }
        const GpuMemory target = RS_TRY(to.allocate(m_bytes));
        RS_TRY(to.time([&] {
            return to.call("cuMemsetD8Async", target.get(), static_cast<unsigned char>(0), m_bytes, to.stream());
        }));
        result.value =
            (own ? 2 : 1) * RS_TRY(rateOf([&] {
                return m_gpu.call("cuMemcpyDtoDAsync_v2", target.get(), m_source.get(), m_bytes, m_gpu.stream());
            }));
        result.wrong = RS_TRY(countWrongIn(to, target));
        to.busySince = Clock::time_point();
        return result;
    }

private:
    static std::uint64_t* wordsOf(const GpuMemory& pinned) { return static_cast<std::uint64_t*>(pinned.get()); }

    // The median of three samples, as nvbandwidth takes it.
    Result<double> rateOf(const std::function<Status()>& copy)
    {
        constexpr int copies = 8;
        RS_TRY(m_gpu.time(copy));
        Values rates;
        for (int sample = 0; sample < 3; ++sample) {
            RS_TRY(copy()); // so that the timed ones are queued by the time they start
            const double seconds = RS_TRY(m_gpu.time([&]() -> Status {
                for (int i = 0; i < copies; ++i)
                    RS_TRY(copy());
                return success;
            }));
            rates.push_back(static_cast<double>(copies * m_bytes) / seconds / 1e9);
        }
        return medianOf(rates);
    }

    Result<std::uint64_t> countWrongIn(CudaGpu& owner, const GpuMemory& memory)
    {
        std::memset(m_readBack.get(), 0, m_bytes);
        RS_TRY(owner.call("cuMemcpyDtoH_v2", m_readBack.get(), memory.get(), m_bytes));
        return countWrongReadBack();
    }

    [[nodiscard]] std::uint64_t countWrongReadBack() const
    {
        std::uint64_t wrong = 0;
        if (std::memcmp(m_readBack.get(), m_pattern.get(), m_bytes) != 0)
            for (std::uint64_t word = 0; word < m_bytes / 8; ++word)
                wrong += wordsOf(m_readBack)[word] != wordsOf(m_pattern)[word] ? 1 : 0;
        return wrong;
    }

    CudaGpu& m_gpu;
    std::uint64_t m_bytes = 0;
    GpuMemory m_pattern;
    GpuMemory m_readBack;
    GpuMemory m_source;
};

} // namespace

void testCopies(CudaGpu& gpu, const std::vector<CudaGpu*>& others, const OnGpuResult& report)
{
    CopyTester tester(gpu);
    // After a failure or a wrong value, the source would spoil the tests of the others.
    const auto passes = [&](GpuTest test, const Result<GpuResult>& result) {
        report(result ? *result : gpu.failure(test, result.error()));
        return result && result->wrong == 0;
    };
    if (const Status prepared = tester.prepare(); !prepared)
        return report(gpu.failure(GpuTest::HostToGpu, prepared.error()));
    if (!passes(GpuTest::HostToGpu, tester.fromHost()) || !passes(GpuTest::GpuToHost, tester.toHost()) ||
        !passes(GpuTest::Memory, tester.toGpu(gpu)))
        return;
    for (CudaGpu* other : others) {
        const Result<GpuResult> result = tester.toGpu(*other);
        report(result ? *result
                      : GpuResult{.test = GpuTest::Peer,
                                  .gpu = gpu.number,
                                  .peer = other->number,
                                  .problem = result.error().text(),
                                  .skipped = other->failure(GpuTest::Peer, {}).skipped ||
                                             gpu.failure(GpuTest::Peer, {}).skipped});
    }
}

} // namespace ringside
