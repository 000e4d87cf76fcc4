#include "app/gui/widgets/notification.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusMessage>

namespace ringside {

void notifyDesktop(QWidget* window, const QString& title, const QString& text)
{
    QApplication::alert(window);
    QDBusMessage call = QDBusMessage::createMethodCall(
        "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications", "Notify");
    // Notification servers read markup in the body.
    call.setArguments({"Ringside", 0U, "ringside", title, text.toHtmlEscaped(), QStringList(), QVariantMap(), -1});
    QDBusConnection::sessionBus().send(call);
}

} // namespace ringside
