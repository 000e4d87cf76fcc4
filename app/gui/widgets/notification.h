#pragma once

class QString;
class QWidget;

namespace ringside {

// Tells the desktop, without waiting for it, and makes the window ask for attention.
void notifyDesktop(QWidget* window, const QString& title, const QString& text);

} // namespace ringside
