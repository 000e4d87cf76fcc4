#include "app/gui/window/dialog_prompter.h"

#include "app/gui/widgets/post_to.h"
#include "app/gui/widgets/qt_support.h"

#include <QtWidgets>

namespace ringside {
namespace {

QDialog* dialogWith(QWidget* parent, const QString& title, const QString& text, QWidget* content, const QString& accept)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(accept);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{plainLabel(text), content, buttons})
        layout->addWidget(part);
    return dialog;
}

} // namespace

std::optional<std::string> DialogPrompter::await(const std::function<QDialog*()>& makeDialog,
                                                 const std::stop_token& stop)
{
    struct Exchange {
        std::mutex lock;
        std::condition_variable_any answered;
        bool done = false;
        std::optional<std::string> answer;
        QPointer<QDialog> dialog;
    };
    const auto exchange = std::make_shared<Exchange>();
    postTo(this, [exchange, makeDialog] {
        QDialog* dialog = exchange->dialog = makeDialog();
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::finished, dialog, [exchange, dialog](int result) {
            const auto* field = dialog->findChild<QLineEdit*>();
            const std::scoped_lock lock(exchange->lock);
            if (result == QDialog::Accepted)
                exchange->answer = field != nullptr ? field->text().toStdString() : "";
            exchange->done = true;
            exchange->answered.notify_all();
        });
        dialog->open();
    });
    std::unique_lock lock(exchange->lock);
    if (!exchange->answered.wait(lock, stop, [&] { return exchange->done; }))
        postTo(this, [exchange] {
            if (exchange->dialog)
                exchange->dialog->reject();
        });
    return exchange->answer;
}

bool DialogPrompter::trust(const std::vector<UnknownHostKey>& keys, const std::stop_token& stop)
{
    const auto makeDialog = [this, keys] {
        auto* table = new QTableWidget(static_cast<int>(keys.size()), 3);
        table->setHorizontalHeaderLabels({tr("Host"), tr("Type"), tr("Fingerprint")});
        table->setEditTriggers(QAbstractItemView::NoEditTriggers);
        styleTable(table, tr("Unknown host keys"));
        for (int row = 0; row < table->rowCount(); ++row) {
            const UnknownHostKey& key = keys[static_cast<std::size_t>(row)];
            int column = 0;
            for (const std::string& cell : {key.host, key.type, key.fingerprint})
                table->setItem(row, column++, new QTableWidgetItem(qs(cell)));
        }
        table->resizeColumnsToContents();
        QDialog* dialog = dialogWith(
            m_window, tr("Unknown host keys"),
            tr("These hosts are not in known_hosts yet. Trust them only if the fingerprints are the ones you expect."),
            table, tr("Trust and remember"));
        dialog->resize(table->fontMetrics().averageCharWidth() * 110, table->fontMetrics().height() * 20);
        return dialog;
    };
    return await(makeDialog, stop).has_value();
}

std::optional<std::string> DialogPrompter::ask(const Question& question, const std::stop_token& stop)
{
    const auto makeDialog = [this, question] {
        auto* field = new QLineEdit;
        field->setEchoMode(question.echo ? QLineEdit::Normal : QLineEdit::Password);
        field->setAccessibleName(qs(question.text));
        field->setMinimumWidth(field->fontMetrics().averageCharWidth() * 56);
        return dialogWith(m_window, tr("SSH login"), qs(question.text), field, tr("Log in"));
    };
    return await(makeDialog, stop);
}

} // namespace ringside
