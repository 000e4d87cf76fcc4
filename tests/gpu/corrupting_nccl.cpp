// Wraps the real NCCL on a real GPU, and spoils four bytes of each all-reduce's result on rank 1. It is linked against
// libnccl.so.2, so every other call goes straight there.

#include <cstddef>
#include <dlfcn.h>

namespace {

template <class Function>
Function* real(const char* library, const char* name)
{
    return reinterpret_cast<Function*>(dlsym(dlopen(library, RTLD_LAZY), name));
}

} // namespace

extern "C" int ncclAllReduce(const void* from, char* to, std::size_t count, int type, int operation, void* comm,
                             void* stream)
{
    const int result =
        real<decltype(ncclAllReduce)>("libnccl.so.2", "ncclAllReduce")(from, to, count, type, operation, comm, stream);
    int rank = 0;
    real<int(void*, int*)>("libnccl.so.2", "ncclCommUserRank")(comm, &rank);
    if (rank == 1 && count > 64)
        real<int(void*, unsigned char, std::size_t, void*)>("libcuda.so.1", "cuMemsetD8Async")(to + 128, 0xa5, 4,
                                                                                               stream);
    return result;
}
