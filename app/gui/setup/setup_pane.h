#pragma once

#include "core/config/library.h"
#include "core/run/run_state.h"

#include <QScrollArea>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QToolButton;

namespace ringside {

// The form for a profile. Each field is one entry of the settings table, so it reads what the options read.
class SetupPane final : public QScrollArea {
    Q_OBJECT

public:
    explicit SetupPane(const Library& library);

    void setProfile(const Profile& profile);
    // The first field's error, if any is wrong.
    [[nodiscard]] const Result<Profile>& profile() const { return m_profile; }
    // The fields that are right, with defaults for the rest.
    [[nodiscard]] const Profile& lenientProfile() const { return m_lenient; }
    // The hosts that the box shows, whether typed or from a saved list.
    [[nodiscard]] const Hosts& shownHosts() const { return m_shownHosts; }

    void setHosts(const Hosts& hosts, const std::string& listName = {});
    // Offers what these hosts have.
    void setKnownHosts(const std::vector<HostState>& hosts);
    void focusHosts();

signals:
    void edited();
    void hostsEditWanted();
    void clusterWanted();
    void networkWanted();
    void variablesWanted();

private:
    struct Field {
        QString label;
        QLineEdit* edit = nullptr;
    };

    QWidget* field(const std::string& key, const Strings& offered = {});
    void addField(QFormLayout* form, const std::string& key);
    QLayout* makeHosts();
    QLayout* makeMain();
    QWidget* makeAdvanced();
    void listHostLists(const std::string& current);
    void chooseHostList();
    void fillPresetMenu();
    Status readHosts(Profile& profile);
    void read();

    const Library& m_library;
    Result<Profile> m_profile = Profile();
    Profile m_lenient;
    Hosts m_shownHosts;
    Strings m_presets;
    Variables m_variables;
    std::vector<std::pair<std::string, Field>> m_fields;
    QPlainTextEdit* m_hosts;
    QComboBox* m_hostLists;
    QToolButton* m_presetButton;
    QToolButton* m_advancedButton;
    QWidget* m_advanced;
    QLabel* m_problem;
    bool m_filling = false;
};

} // namespace ringside
