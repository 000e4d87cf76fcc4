#include "app/gui/run/heat_pane.h"

#include "app/gui/run/picture_pane.h"
#include "app/gui/widgets/qt_support.h"
#include "core/analyse/culprits.h"

#include <QtWidgets>

namespace ringside {

HeatPane::HeatPane(RunDocument& document)
    : m_document(document),
      m_map(pictureOfRun(document, drawHeatMap, "heatMap", tr("Heat map"), tr("The map fills in as each round ends."))),
      m_goodRow(new QWidget),
      m_good(new QLineEdit)
{

    m_good->setObjectName("goodHosts");
    m_good->setAccessibleName(tr("Good hosts"));
    m_good->setReadOnly(true);
    QPushButton* copy = button(tr("Copy"), "copyGoodHosts");
    QPushButton* use = button(tr("Use in the form"), "useGoodHosts");
    connect(copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(m_good->text()); });
    connect(use, &QPushButton::clicked, this, [this] { emit hostsWanted(goodHosts(m_document.state())); });
    auto* row = new QHBoxLayout(m_goodRow);
    row->setContentsMargins(8, 4, 4, 4);
    for (QWidget* part : std::initializer_list<QWidget*>{new QLabel(tr("Good hosts")), m_good, copy, use})
        row->addWidget(part);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_map, 1);
    layout->addWidget(m_goodRow);
    for (const auto signal : {&RunDocument::analysisChanged, &RunDocument::replaced})
        connect(&document, signal, this, &HeatPane::refresh);
}

void HeatPane::refresh()
{

    m_good->setText(qs(compressNames(goodHosts(m_document.state()))));
    m_goodRow->setEnabled(!m_good->text().isEmpty());
}

} // namespace ringside
