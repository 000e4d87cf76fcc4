#pragma once

#include "core/config/settings.h"

#include <QObject>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QWidget;

namespace ringside {

// The control for one setting: a check box, a list, or a line with suggestions.
class SettingField final : public QObject {
    Q_OBJECT

public:
    SettingField(const Setting& own, const Strings& offered, QObject* parent);

    [[nodiscard]] std::string text() const;
    void setText(const std::string& text);
    [[nodiscard]] bool hasOwnLabel() const { return m_switch != nullptr; }

    const Setting& setting;
    QString label;
    QWidget* widget = nullptr;
    QLineEdit* edit = nullptr; // null unless it takes text

signals:
    void edited();

private:
    QComboBox* makeTaskList();

    QCheckBox* m_switch = nullptr;
    QComboBox* m_list = nullptr;
};

} // namespace ringside
