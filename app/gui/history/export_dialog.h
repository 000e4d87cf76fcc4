#pragma once

#include "core/run/run_state.h"

#include <QDialog>

class QCheckBox;
class QComboBox;

namespace ringside {

// Asks for a format and a file, and writes a report of the runs there.
class ExportDialog final : public QDialog {
    Q_OBJECT

public:
    ExportDialog(std::vector<RunState> runs, QWidget* parent);

    [[nodiscard]] const QString& writtenPath() const { return m_written; }
    void accept() override;

private:
    std::vector<RunState> m_runs;
    QComboBox* m_format;
    QCheckBox* m_anonymous;
    QString m_written;
};

// Empty when cancelled. `filters` holds suffixes and their descriptions.
QString askWhereToSave(QWidget* parent, const QString& title, const RunState& run,
                       const std::vector<std::pair<QString, QString>>& filters);

} // namespace ringside
