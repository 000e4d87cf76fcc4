#pragma once

#include "core/base/posix.h"

#include <QWidget>

class QLabel;
class QTableWidget;

namespace ringside {

// Edits names and values. It completes and explains the names, and warns beside what NCCL would misread.
class VariableTable final : public QWidget {
    Q_OBJECT

public:
    VariableTable();

    void setVariables(const Variables& variables);
    [[nodiscard]] Result<Variables> variables() const;
    // The oldest on the hosts; 0 when unknown.
    void setNcclVersion(int version);

signals:
    void edited();

private:
    [[nodiscard]] std::string textAt(int row, int column) const;
    void addRow(const std::string& name, const std::string& value);
    void review();
    void explain(const QString& name);

    QTableWidget* m_table;
    QLabel* m_explanation;
    int m_ncclVersion = 0;
};

} // namespace ringside
