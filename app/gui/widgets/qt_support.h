#pragma once

// Between core's strings and Qt's, and the few widget habits that every pane shares.

#include "core/base/files.h"
#include "core/model/events.h"

#include <QKeySequence>
#include <QString>
#include <QStringList>

class QAbstractItemView;
class QLabel;
class QObject;
class QPushButton;
class QTableView;
class QWidget;

namespace ringside {

inline QString qs(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
QStringList qs(const Strings& texts);

QString translated(const Phrase& phrase);
QString translated(RunStatus status);

// Qt takes text that looks like HTML for HTML. Everything that shows users' text goes through one of these.
QLabel* plainLabel(const QString& text = {});
QLabel* headingLabel(const QString& text, double scale);
QString plainTip(const QString& text);
QString menuText(const QString& text);
void showProblem(QWidget* parent, const QString& title, const Error& error);
// From any thread.
void showProblemLater(QObject* context, const QString& title, const Error& error);
bool confirm(QWidget* parent, const QString& question, const QString& action);
// Empty when cancelled.
QString askForName(QWidget* parent, const QString& title, const QString& label, const QString& initial = {});

QPushButton* button(const QString& text, const char* name);
// Compact rows, whole-row selection, and Ctrl+C to copy them.
void styleTable(QTableView* table, const QString& accessibleName);

// A list that the wheel passes over must not change its value.
void ignoreWheel(QWidget* field);
// On X11 a text field takes Emacs keys, such as Ctrl+E, before the menus see them.
void reserveShortcuts(QWidget* window, const QList<QKeySequence>& keys);
// What an import left out or changed, if anything.
void showNotes(QWidget* parent, const QString& title, const std::vector<Phrase>& notes);

} // namespace ringside
