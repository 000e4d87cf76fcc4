#pragma once

#include "core/cluster/prompts.h"

#include <QObject>

class QDialog;
class QWidget;

namespace ringside {

// Puts SSH's questions to the user in dialogs, while the asking thread waits and the window goes on.
class DialogPrompter final : public QObject, public Prompter {
    Q_OBJECT

public:
    explicit DialogPrompter(QWidget* window) : m_window(window) {}

    bool trust(const std::vector<UnknownHostKey>& keys, const std::stop_token& stop) override;
    std::optional<std::string> ask(const Question& question, const std::stop_token& stop) override;

private:
    std::optional<std::string> await(const std::function<QDialog*()>& makeDialog, const std::stop_token& stop);

    QWidget* m_window;
};

} // namespace ringside
