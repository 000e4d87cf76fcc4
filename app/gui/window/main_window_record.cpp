#include "app/gui/run/details_pane.h"
#include "app/gui/widgets/background.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/window/main_window.h"
#include "core/tasks/accept_again.h"
#include <QDialogButtonBox>
#include <QInputDialog>
#include <QVBoxLayout>

namespace ringside {

// Going on with an acceptance, and looking back at a part.

void MainWindow::acceptAgain(bool resume)
{
    const RunState run = shownRun();
    Strings failed;
    for (const HostVerdict& verdict : run.judged.value_or(Judged()).hosts)
        if (verdict.grade != Grade::Pass)
            failed.push_back(verdict.host);
    bool chosen = resume;
    const QString repaired = resume ? QString()
                                    : QInputDialog::getText(this, tr("Retest"), tr("The repaired hosts:"),
                                                            QLineEdit::Normal, qs(compressNames(failed)), &chosen);
    const auto folder = [&]() -> Result<Path> {
        return m_tasks.run(RS_TRY(
            resume ? planResumption(run)
                   : planRetest(run, labelsOf(RS_TRY(parseHostLine(repaired.toStdString()))), m_library.runsFolder())));
    };
    if (const Profile profile = run.profile(); chosen && mayRun(profile, profile, {}))
        follow(folder());
}

void MainWindow::showPartHistory()
{
    const Finding first = shownRun().findings.empty() ? Finding() : shownRun().findings.front();
    bool chosen = false;
    const std::string wanted =
        QInputDialog::getText(this, tr("History"), tr("A host, a part such as node2:gpu5, or a serial number:"),
                              QLineEdit::Normal, first.hosts.empty() ? QString() : qs(first.hosts.front()), &chosen)
            .toStdString();
    if (!chosen || trim(wanted).empty())
        return;
    const Result<PartHistory> history =
        inBackground([&]() -> Result<PartHistory> { return historyOfPart(m_library.runsFolder(), wanted); });
    if (!history || history->sightings.empty())
        return tell(tr("No saved run has a host, part or serial number '%1'.").arg(qs(wanted)));
    QDialog dialog(this);
    dialog.setWindowTitle(tr("History of %1").arg(qs(wanted)));
    dialog.resize(size() * 0.8);
    auto* page = new QTextBrowser;
    page->setHtml(sheetsAsHtml(historySheets(*history), palette()));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(page);
    layout->addWidget(buttons);
    dialog.exec();
}

} // namespace ringside
