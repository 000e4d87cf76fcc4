#pragma once

#include <QEvent>
#include <QTimer>
#include <QWidget>
#include <functional>

namespace ringside {

// Brings a view up to date when it is in sight, in a turn of its own, and no more often than an interval.
class Refresher final : public QObject {
public:
    Refresher(QWidget* view, int intervalMs, std::function<void()> refresh)
        : QObject(view), m_view(view), m_intervalMs(intervalMs), m_refresh(std::move(refresh))
    {
        m_timer.setSingleShot(true);
        connect(&m_timer, &QTimer::timeout, this, [this] {
            if (m_stale)
                now();
        });
        view->installEventFilter(this);
    }

    void soon()
    {
        m_stale = true;
        if (!m_timer.isActive())
            m_timer.start(1);
    }

    void now()
    {
        m_stale = !m_view->isVisible();
        if (m_stale)
            return;
        m_refresh();
        m_timer.start(m_intervalMs);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Show && m_stale)
            now();
        return false;
    }

private:
    QWidget* m_view;
    int m_intervalMs;
    std::function<void()> m_refresh;
    QTimer m_timer;
    bool m_stale = true;
};

} // namespace ringside
