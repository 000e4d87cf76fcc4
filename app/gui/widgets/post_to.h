#pragma once

#include <QObject>
#include <functional>
#include <mutex>

namespace ringside {

// From any thread. Runs the action later on the receiver's thread, unless the receiver is gone by then.
inline void postTo(QObject* receiver, std::function<void()> action)
{
    // Qt's queue has a lock of its own, but ThreadSanitizer cannot see that one.
    static std::mutex handOver;
    const std::scoped_lock posting(handOver);
    QMetaObject::invokeMethod(
        receiver,
        [action = std::move(action)] {
            {
                const std::scoped_lock taking(handOver);
            }
            action();
        },
        Qt::QueuedConnection);
}

} // namespace ringside
