#include "agent/backends/gpu/gemm_load.h"

namespace ringside {

namespace {

class GemmLoad {
public:
    GemmLoad(CudaGpu& gpu, const SharedLibrary& cublas, const GemmInputs& inputs)
        : m_gpu(gpu), m_cublas(cublas), m_inputs(inputs), m_product(inputs.size * inputs.size)
    {
    }

    Status run(double seconds, const OnGpuResult& report)
    {
        // Clocks fall for the first seconds, as the GPU meets its power limit.
        const double warmUp = std::min(seconds / 4, 30.0);
        const double period = std::clamp((seconds - warmUp) / 3, 0.0, 30.0);
        const auto start = Clock::now();
        RS_TRY(prepare());
        RS_TRY(checkProducts());
        RS_TRY(rateOver(warmUp));
        double sum = 0;
        for (int periods = 1; periods <= 3 || secondsSince(start) + period / 2 < seconds; ++periods) {
            const double rate = RS_TRY(rateOver(period));
            RS_TRY(checkProducts());
            m_result.value = (sum += rate) / periods;
            m_result.slowest = std::min(m_result.slowest.value_or(rate), rate);
            report(m_result);
        }
        return success;
    }

    [[nodiscard]] GpuResult failure(const Error& error) const
    {
        constexpr std::array notItsFault{-1, 1, 3, 8,
                                         15}; // absent, not started, no memory, too old a GPU, not supported
        GpuResult result = m_gpu.failure(GpuTest::Gemm, error);
        result.skipped = m_status != 0 ? has(notItsFault, m_status) : result.skipped;
        result.wrong = m_result.wrong;
        return result;
    }

private:
    template <class... Arguments>
    Status callCublas(const char* symbol, Arguments... arguments)
    {
        m_status = m_cublas.call(symbol, arguments...);
        return m_status == 0 ? Status(success) : fail("%1 failed with cuBLAS status %2", symbol, m_status);
    }

    Result<GpuMemory> upload(const std::vector<std::uint16_t>& matrix)
    {
        GpuMemory memory = RS_TRY(m_gpu.allocate(2 * matrix.size()));
        RS_TRY(m_gpu.call("cuMemcpyHtoD_v2", memory.get(), matrix.data(), 2 * matrix.size()));
        return memory;
    }

    Status prepare()
    {
        RS_TRY(m_gpu.enter());
        m_timed = {RS_TRY(upload(m_inputs.timedLeft)), RS_TRY(upload(m_inputs.timedRight))};
        m_whole = {RS_TRY(upload(m_inputs.wholeLeft)), RS_TRY(upload(m_inputs.wholeRight))};
        m_out = RS_TRY(m_gpu.allocate(sizeof(float) * m_product.size()));
        RS_TRY(m_gpu.call("cuCtxSynchronize"));
        RS_TRY(callCublas("cublasCreate_v2", &m_handle));
        m_cublas.call("cublasGetVersion_v2", m_handle, &m_version);
        return callCublas("cublasSetStream_v2", m_handle, m_gpu.stream());
    }

    Status multiply(bool whole)
    {
        constexpr int plain = 0, bf16 = 14, fp32 = 0, computeInFp32 = 68, anyAlgorithm = -1;
        const float one = 1;
        const float zero = 0;
        const auto size = static_cast<int>(m_inputs.size);
        const auto& [left, right] = whole ? m_whole : m_timed;
        return callCublas("cublasGemmEx", m_handle, plain, plain, size, size, size, &one, left.get(), bf16, size,
                          right.get(), bf16, size, &zero, m_out.get(), whole ? fp32 : bf16, size, computeInFp32,
                          anyAlgorithm);
    }

    // In TFLOP/s, by the GPU's own clock.
    Result<double> rateOver(double seconds)
    {
        constexpr double batchSeconds = 0.2;
        double busy = 0;
        double calls = 0;
        const auto start = Clock::now();
        do {
            const double taken = RS_TRY(m_gpu.time([&]() -> Status {
                for (int call = 0; call < m_batch; ++call)
                    RS_TRY(multiply(false));
                return success;
            }));
            busy += taken;
            calls += m_batch;
            m_batch = static_cast<int>(std::clamp(m_batch * batchSeconds / taken, 1.0, 256.0));
        } while (secondsSince(start) < seconds);
        return calls * 2 * std::pow(static_cast<double>(m_inputs.size), 3) / busy / 1e12;
    }

    Status fetchProduct(bool whole)
    {
        const std::uint64_t bytes = m_product.size() * (whole ? sizeof(float) : sizeof(std::uint16_t));
        RS_TRY(m_gpu.time([&]() -> Status {
            RS_TRY(m_gpu.call("cuMemsetD8Async", m_out.get(), static_cast<unsigned char>(0xff), bytes, m_gpu.stream()));
            return multiply(whole);
        }));
        return m_gpu.call("cuMemcpyDtoH_v2", m_product.data(), m_out.get(), bytes);
    }

    // The timed product has no exact answer, but it must repeat, here and on like GPUs.
    Status checkProducts()
    {
        RS_TRY(fetchProduct(true));
        m_result.wrong += m_inputs.countWrongRows(m_product);
        RS_TRY(fetchProduct(false));
        const std::string_view bytes(reinterpret_cast<const char*>(m_product.data()),
                                     m_product.size() * sizeof(std::uint16_t));
        const std::string digest = compose("%1 %2", m_version, std::hash<std::string_view>()(bytes));
        m_result.wrong += m_result.digest.empty() || m_result.digest == digest ? 0 : 1;
        m_result.digest = m_result.digest.empty() ? digest : m_result.digest;
        return success;
    }

    CudaGpu& m_gpu;
    const SharedLibrary& m_cublas;
    const GemmInputs& m_inputs;
    std::vector<float> m_product;
    std::pair<GpuMemory, GpuMemory> m_timed;
    std::pair<GpuMemory, GpuMemory> m_whole;
    GpuMemory m_out;
    void* m_handle = nullptr;
    int m_version = 0;
    int m_status = 0;
    int m_batch = 1;
    GpuResult m_result{GpuTest::Gemm, m_gpu.number};
};

} // namespace

void runGemm(CudaGpu& gpu, const SharedLibrary& cublas, const GemmInputs& inputs, double seconds,
             const OnGpuResult& report)
{
    GemmLoad load(gpu, cublas, inputs);
    if (const Status ran = load.run(seconds, report); !ran)
        report(load.failure(ran.error()));
}

} // namespace ringside
