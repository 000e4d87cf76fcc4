#pragma once

#include "app/gui/window/dialog_prompter.h"
#include "core/config/profile.h"
#include "core/model/cluster_listing.h"

#include <QDialog>
#include <thread>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace ringside {

// Chooses a Kubernetes or Slurm cluster, and nodes from its own list.
class ClusterDialog final : public QDialog {
    Q_OBJECT

public:
    ClusterDialog(Profile profile, const Hosts& hosts, QWidget* parent);

    // The profile that came in, with these choices. With no node ticked, the scheduler chooses.
    [[nodiscard]] Result<Profile> profile() const;

private:
    void addField(const char* key, const QString& placeholder, bool relists);
    QLayout* makeNodeButtons();
    [[nodiscard]] std::string transport() const;
    [[nodiscard]] Profile draft() const;
    void showFields();
    void ask(const std::function<std::function<void()>(const std::stop_token&)>& question);
    void listNodes();
    void showListing(const ClusterListing& listing);
    void showManifest();
    void tick(bool freeOnes);
    void showState();

    Profile m_profile;
    Hosts m_ticked;
    QFormLayout* m_form;
    QComboBox* m_kind;
    std::map<std::string, QComboBox*> m_fields;
    QTreeWidget* m_nodes;
    QLabel* m_state;
    QPushButton* m_manifest;
    QPushButton* m_accept = nullptr;
    Profile m_listed;
    Phrase m_problem;
    int m_questions = 0;
    bool m_asking = false;
    DialogPrompter m_prompter{this};
    PromptBroker m_prompts{m_prompter};
    std::jthread m_thread;
};

} // namespace ringside
