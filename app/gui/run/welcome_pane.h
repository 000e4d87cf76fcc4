#pragma once

#include <QWidget>

namespace ringside {

// How to begin, while no run is open.
class WelcomePane final : public QWidget {
    Q_OBJECT

public:
    WelcomePane();

signals:
    // The object name of an action of the window.
    void actionWanted(const QString& name);
};

} // namespace ringside
