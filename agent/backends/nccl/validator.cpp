#include "agent/backends/nccl/validator.h"

#include "core/base/resources.h"

namespace ringside {
namespace {

// As in nccl-tests. Once it has had work, a timed loop on another stream takes some 7 us longer, and people compare.
constexpr std::nullptr_t defaultStream = nullptr;

} // namespace

Validator::Validator(const CudaApi& cuda, Reporter& reporter) : m_cuda(cuda), m_reporter(reporter)
{
    const Status loaded = loadKernels();
    m_onGpu = static_cast<bool>(loaded);
    if (!loaded)
        m_reporter.remark("validated-on-host", loaded.error().text());
}

Status Validator::loadKernels()
{
    const std::string ptx(resource("kernels.ptx"));
    if (ptx.empty())
        return fail("this agent was built without clang, so it has no GPU kernels");
    CUmodule module = nullptr;
    RS_TRY(m_cuda.check(m_cuda.moduleLoadData(&module, ptx.c_str()), "loading the kernels"));
    RS_TRY(m_cuda.check(m_cuda.moduleGetFunction(&m_fill, module, "fill"), "loading the kernels"));
    RS_TRY(m_cuda.check(m_cuda.moduleGetFunction(&m_check, module, "check"), "loading the kernels"));
    return m_cuda.check(m_cuda.memAlloc(&m_total, sizeof(Bits)), "cuMemAlloc");
}

Status Validator::launch(CUfunction kernel, Segment segment)
{
    constexpr unsigned threads = 256;
    const auto blocks = static_cast<unsigned>(std::min<std::uint64_t>(segment.count / threads + 1, 4096));
    std::array<void*, 4> arguments{&segment.data, &segment.count, &segment.pattern, &m_total};
    return m_cuda.check(
        m_cuda.launchKernel(kernel, blocks, 1, 1, threads, 1, 1, 0, defaultStream, arguments.data(), nullptr),
        "launching a validation kernel");
}

Status Validator::finish() const
{
    return m_cuda.check(m_cuda.streamSynchronize(defaultStream), "validation");
}

Result<std::uint64_t> Validator::throughHost(const Segment& segment, bool writing)
{
    constexpr std::uint64_t elementsPerCopy = mebibyte;
    const auto width = static_cast<std::uint64_t>(segment.pattern.format.bytes);
    std::vector<char> staging(std::min(segment.count, elementsPerCopy) * width);
    std::uint64_t wrong = 0;
    for (std::uint64_t done = 0; done < segment.count; done += elementsPerCopy) {
        const std::uint64_t count = std::min(elementsPerCopy, segment.count - done);
        const CUdeviceptr place = deviceAddress(segment.data + done * width);
        Pattern pattern = segment.pattern;
        pattern.first += done;
        if (writing)
            fillElements(staging.data(), count, pattern);
        RS_TRY(m_cuda.check(writing ? m_cuda.copyToDevice(place, staging.data(), count * width, defaultStream)
                                    : m_cuda.copyToHost(staging.data(), place, count * width, defaultStream),
                            "cuMemcpy"));
        RS_TRY(finish());
        if (!writing)
            wrong += countWrongElements(staging.data(), count, pattern);
        m_reporter.noteActivity();
    }
    return wrong;
}

Status Validator::write(const std::vector<Segment>& segments)
{
    for (const Segment& segment : segments) {
        if (segment.count == 0)
            continue;
        if (segment.pattern.fill == Fill::Zero)
            RS_TRY(m_cuda.check(m_cuda.memsetAsync(deviceAddress(segment.data), 0, segment.count, defaultStream),
                                "cuMemset"));
        else if (m_onGpu)
            RS_TRY(launch(m_fill, segment));
        else
            RS_TRY(throughHost(segment, true));
    }
    return finish();
}

Result<std::uint64_t> Validator::countWrong(const std::vector<Segment>& segments)
{
    std::uint64_t wrong = 0;
    if (!m_onGpu) {
        for (const Segment& segment : segments)
            wrong += RS_TRY(throughHost(segment, false));
        return wrong;
    }
    RS_TRY(m_cuda.check(m_cuda.memsetAsync(m_total, 0, sizeof wrong, defaultStream), "cuMemset"));
    for (const Segment& segment : segments)
        RS_TRY(launch(m_check, segment));
    RS_TRY(m_cuda.check(m_cuda.copyToHost(&wrong, m_total, sizeof wrong, defaultStream), "cuMemcpy"));
    RS_TRY(finish());
    return wrong;
}

} // namespace ringside
