#pragma once

#include <QEventLoop>
#include <QGuiApplication>
#include <thread>

#include "core/base/threads.h"

namespace ringside {

// Does short work on another thread and returns its Result, while the window goes on painting.
template <class Work>
auto inBackground(const Work& work)
{
    std::unique_ptr<decltype(work())> result;
    QEventLoop loop;
    QGuiApplication::setOverrideCursor(Qt::BusyCursor);
    std::jthread thread([&] {
        result = std::make_unique<decltype(work())>(catching(work));
        // By name, since Qt frees a functor with a count that ThreadSanitizer cannot see.
        QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection);
    });
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    thread.join();
    QGuiApplication::restoreOverrideCursor();
    return std::move(*result);
}

} // namespace ringside
