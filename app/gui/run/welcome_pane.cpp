#include "app/gui/run/welcome_pane.h"

#include "app/gui/widgets/qt_support.h"

#include <QtWidgets>

namespace ringside {

WelcomePane::WelcomePane()
{
    setObjectName("welcome");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(10);
    grid->addWidget(headingLabel(tr("Test a cluster, or explain a job"), 1.6), 1, 1, 1, 2);
    using Step = std::tuple<QString, const char*, QString>;
    int row = 2;
    for (const auto& [label, action, text] :
         {Step{tr("Run the test"), "run",
               tr("Type hosts on the left, or leave the box empty to test this machine. SSH access is all it needs. "
                  "Without a GPU it measures TCP.")},
          {tr("Find the slow part"), "isolate",
           tr("Tests the hosts in pairs, and names those that hold the others back.")},
          {tr("Attach to a job"), "attach",
           tr("Looks at a job that hangs on those hosts, and names the rank that it waits for.")},
          {tr("Open a log…"), "openLog",
           tr("Have a job that failed or hung? Drop or paste its NCCL_DEBUG output here to get the cause and the "
              "host.")},
          {tr("Import a command…"), "importCommand",
           tr("Turn the mpirun or srun line that you use for nccl-tests into a profile.")},
          {tr("Look at a sample"), "sample",
           tr("A recorded search for a slow port, on four emulated hosts. It contacts nothing.")}}) {
        QPushButton* start = button(label, "welcomeStep");
        start->setMinimumHeight(fontMetrics().height() * 2);
        connect(start, &QPushButton::clicked, this, [this, name = QString(action)] { emit actionWanted(name); });
        grid->addWidget(start, row, 1);
        grid->addWidget(plainLabel(text), row++, 2);
    }
    for (const auto& [column, stretch] : {std::pair(0, 1), {2, 4}, {3, 1}})
        grid->setColumnStretch(column, stretch);
    grid->setRowStretch(0, 2);
    grid->setRowStretch(row, 3);
}

} // namespace ringside
