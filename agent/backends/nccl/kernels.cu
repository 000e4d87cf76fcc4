// Compiled by clang to PTX 6.3 for sm_60, which every driver since CUDA 10 loads on Pascal and later.

#include "agent/bench/pattern.h"

using ringside::Bits;
using ringside::Pattern;

RS_ANYWHERE Bits threadIndex()
{
    return static_cast<Bits>(__nvvm_read_ptx_sreg_ctaid_x()) * __nvvm_read_ptx_sreg_ntid_x() +
           __nvvm_read_ptx_sreg_tid_x();
}

RS_ANYWHERE Bits threadCount()
{
    return static_cast<Bits>(__nvvm_read_ptx_sreg_nctaid_x()) * __nvvm_read_ptx_sreg_ntid_x();
}

extern "C" __attribute__((global)) void fill(void* data, Bits count, Pattern pattern)
{
    ringside::fillElements(data, count, pattern, threadIndex(), threadCount());
}

extern "C" __attribute__((global)) void check(const void* data, Bits count, Pattern pattern, long long* total)
{
    const Bits wrong = ringside::countWrongElements(data, count, pattern, threadIndex(), threadCount());
    if (wrong != 0)
        __nvvm_atom_add_gen_ll(total, static_cast<long long>(wrong));
}
