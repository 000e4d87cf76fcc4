#pragma once

#include "core/base/result.h"

#include <functional>
#include <thread>

namespace ringside {

// What `work` returns, or the exception that it throws as an error.
template <class Work>
auto catching(Work&& work) -> decltype(work())
{
    try {
        return std::forward<Work>(work)();
    } catch (const std::exception& error) {
        return fail("an internal error: %1", error.what());
    } catch (...) {
        return fail("an internal error: %1", "an unknown exception");
    }
}

// Every thread starts here, since an exception that left it would end the process with the hosts still busy.
// `onError` runs on the thread.
inline std::jthread startThread(std::function<void(const std::stop_token&)> work,
                                std::function<void(const Error&)> onError)
{
    return std::jthread([work = std::move(work), onError = std::move(onError)](const std::stop_token& stop) {
        const Status status = catching([&]() -> Status {
            work(stop);
            return success;
        });
        if (!status)
            onError(status.error());
    });
}

} // namespace ringside
