#pragma once

#include <string>

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define RINGSIDE_WITH_NVTX 1
#endif

namespace ringside {

// An NVTX range for as long as this lives. Without a profiler it costs a test of one pointer.
class TraceRange {
public:
    TraceRange(const TraceRange&) = delete;
    TraceRange& operator=(const TraceRange&) = delete;
#ifdef RINGSIDE_WITH_NVTX
    explicit TraceRange(const std::string& name)
    {
        nvtxRangePushA(name.c_str());
    }
    ~TraceRange()
    {
        nvtxRangePop();
    }
#else
    explicit TraceRange(const std::string& /*name*/) {}
#endif
};

} // namespace ringside
