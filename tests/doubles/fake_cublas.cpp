// A cuBLAS for the fake CUDA, with only the square bf16 product. FAKE_WRONG_GPU gets one value wrong every time, in the
// product with fp32 output, or with FAKE_WRONG_IN_BF16 in the other. FAKE_SLOW_GPU takes 7.5% longer.
#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <thread>

int fakeSpend(long nanoseconds);

namespace {

bool isChosen(const char* variable, int gpu)
{
    const char* value = std::getenv(variable);
    return value != nullptr && std::atoi(value) == gpu;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter): the names are cuBLAS's
extern "C" {

int cublasCreate_v2(void**)
{
    return 0;
}
int cublasSetStream_v2(void*, void*)
{
    return 0;
}
int cublasGemmEx(void*, int, int, int size, int, int, const float*, const std::uint16_t* left, int, int,
                 const std::uint16_t* right, int, int, const float*, void* out, int outType, int, int, int)
{
    const int gpu = fakeSpend(100000000);
    fakeSpend(isChosen("FAKE_SLOW_GPU", gpu) ? 7500000 : 0);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    const auto widened = [](std::uint16_t value) { return std::bit_cast<float>(std::uint32_t{value} << 16U); };
    const bool wrong =
        isChosen("FAKE_WRONG_GPU", gpu) && (outType != 0) == (std::getenv("FAKE_WRONG_IN_BF16") != nullptr);
    for (int place = 0; place < size * size; ++place) {
        float sum = wrong && place == 77 ? 1 : 0;
        for (int k = 0; k < size; ++k)
            sum += widened(left[k * size + place % size]) * widened(right[place / size * size + k]);
        if (outType == 0)
            static_cast<float*>(out)[place] = sum;
        else
            static_cast<std::uint16_t*>(out)[place] =
                static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(sum) >> 16U);
    }
    return 0;
}
}
// NOLINTEND(readability-identifier-naming, readability-named-parameter)
