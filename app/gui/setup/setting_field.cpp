#include "app/gui/setup/setting_field.h"

#include "app/gui/widgets/qt_support.h"

#include <QtWidgets>

namespace ringside {

SettingField::SettingField(const Setting& own, const Strings& offered, QObject* parent)
    : QObject(parent), setting(own), label(qs(lookUp(own.label)))
{
    const Strings& choices = offered.empty() ? setting.choices : offered;
    if (choices == Strings{"false", "true"}) {
        widget = m_switch = new QCheckBox(label);
        connect(m_switch, &QCheckBox::toggled, this, &SettingField::edited);
    } else if (setting.key == "task") {
        widget = m_list = makeTaskList();
    } else if (choices.empty()) {
        widget = edit = new QLineEdit;
    } else {
        auto* box = new QComboBox;
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setCompleter(nullptr);
        box->setMaxVisibleItems(16);
        box->addItems(qs(choices));
        std::tie(widget, edit) = std::pair(box, box->lineEdit());
    }
    if (auto* box = qobject_cast<QComboBox*>(widget)) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        ignoreWheel(box);
    }
    if (edit != nullptr) {
        edit->setPlaceholderText(qs(setting.get(Profile())));
        connect(edit, &QLineEdit::textChanged, this, &SettingField::edited);
    }
    (edit != nullptr ? edit : widget)->setObjectName(qs(setting.key));
    widget->setAccessibleName(label);
    widget->setToolTip(plainTip(tr("%1 (%2)").arg(translated(phrase(setting.help)), qs(setting.flag()))));
}

QComboBox* SettingField::makeTaskList()
{
    auto* list = new QComboBox;
    const std::map<std::string, QString> titles{
        {"run", tr("Measure bandwidth")},      {"check", tr("Check hosts and paths")},
        {"isolate", tr("Find the slow part")}, {"tune", tr("Find faster settings")},
        {"accept", tr("Accept the cluster")},  {"attach", tr("Attach to a job")},
        {"ladder", tr("Find the slow layer")}};
    for (const std::string& task : setting.choices)
        list->addItem(titles.contains(task) ? titles.at(task) : qs(task), qs(task));
    connect(list, &QComboBox::currentIndexChanged, this, &SettingField::edited);
    return list;
}

std::string SettingField::text() const
{
    return m_switch != nullptr ? (m_switch->isChecked() ? "true" : "false")
                               : (m_list != nullptr ? m_list->currentData().toString() : edit->text()).toStdString();
}

void SettingField::setText(const std::string& text)
{
    if (m_switch != nullptr) {
        m_switch->setChecked(text == "true");
    } else if (m_list != nullptr) {
        m_list->setCurrentIndex(m_list->findData(qs(text)));
    } else {
        edit->setText(qs(text));
        edit->setCursorPosition(0);
    }
}

} // namespace ringside
