#include "app/gui/history/export_dialog.h"

#include "app/gui/widgets/background.h"
#include "app/gui/widgets/qt_support.h"
#include "core/report/exports.h"
#include "core/report/html_report.h"

#include <QtWidgets>

namespace ringside {

QString askWhereToSave(QWidget* parent, const QString& title, const RunState& run,
                       const std::vector<std::pair<QString, QString>>& filters)
{
    static QString lastFolder = QDir::currentPath();
    QStringList names;
    for (const auto& [suffix, description] : filters)
        names << QStringLiteral("%1 (*.%2)").arg(description, suffix);
    QFileDialog dialog(parent, title, lastFolder, names.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(filters.front().first);
    dialog.selectFile(qs(formatLocalTime(run.start.unixSeconds, "ringside-%Y%m%d-%H%M%S")));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& name) {
        dialog.setDefaultSuffix(
            filters.at(static_cast<std::size_t>(std::max<qsizetype>(names.indexOf(name), 0))).first);
    });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    lastFolder = dialog.directory().path();
    return dialog.selectedFiles().value(0);
}

ExportDialog::ExportDialog(std::vector<RunState> runs, QWidget* parent)
    : QDialog(parent),
      m_runs(std::move(runs)),
      m_format(new QComboBox),
      m_anonymous(new QCheckBox(tr("Replace host names and addresses, for posting in public")))
{
    setWindowTitle(tr("Export a report"));
    m_format->setObjectName("exportFormat");
    m_format->addItem(tr("HTML page"), "html");
    m_format->addItem(tr("CSV table"), "csv");
    m_format->addItem(tr("JSON"), "json");
    m_format->addItem(tr("CSV of the hosts, GPUs and ports"), "parts.csv");
    m_format->addItem(tr("JUnit XML"), "xml");
    m_format->addItem(tr("Prometheus text file"), "prom");
    if (m_runs.front().tuning) {
        m_format->addItem(tr("nccl.conf with the best settings"), "conf");
        m_format->addItem(tr("The best by size, for NCCL's example tuner"), "tuner.csv");
    }
    m_anonymous->setObjectName("exportAnonymous");
    QStringList titles;
    for (const RunState& run : m_runs)
        titles << qs(excerpt(run.title(), 60));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Export…"));
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* form = new QFormLayout(this);
    form->addRow(tr("Runs"), plainLabel(titles.size() <= 6 ? titles.join('\n') : QString::number(titles.size())));
    form->addRow(tr("Format"), m_format);
    form->addRow(m_anonymous);
    form->addRow(plainLabel(tr("Values that look like secrets are always left out.")));
    form->addRow(buttons);
}

void ExportDialog::accept()
{
    const QString format = m_format->currentData().toString();
    const QString path = askWhereToSave(this, windowTitle(), m_runs.front(), {{format, m_format->currentText()}});
    if (path.isEmpty())
        return;
    const Status written = inBackground([&, anonymous = m_anonymous->isChecked()]() -> Status {
        const Report report = prepareReport(m_runs, anonymous);
        if (format == "conf" || format == "tuner.csv")
            return writeFileAtomically(path.toStdString(),
                                       RS_TRY((format == "conf" ? ncclConf : tunerCsv)(report.runs.front())));
        return writeFileAtomically(path.toStdString(), format == "html"        ? reportHtml(report)
                                                       : format == "csv"       ? resultsCsv(report.runs)
                                                       : format == "parts.csv" ? partsCsv(report.runs)
                                                       : format == "xml"       ? junitXml(report.runs)
                                                       : format == "prom"      ? prometheusText(report.runs.front())
                                                                               : summaryJson(report.runs));
    });
    if (!written)
        return showProblem(this, windowTitle(), written.error());
    m_written = path;
    QDialog::accept();
}

} // namespace ringside
