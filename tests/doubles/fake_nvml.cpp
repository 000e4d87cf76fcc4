// Hides a machine's real GPUs from tests that use the fake CUDA.

extern "C" int nvmlInit_v2() // NOLINT(readability-identifier-naming): the name is NVML's
{
    return 9;
}
