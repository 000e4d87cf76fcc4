#pragma once

#include "app/gui/setup/setting_field.h"
#include "core/config/library.h"
#include "core/run/run_state.h"

#include <QScrollArea>

class QComboBox;
class QBoxLayout;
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
    void copyWanted();
    void networkWanted();
    void variablesWanted();

private:
    // One line of the form, shown only when one of its settings applies or is set.
    struct FormRow {
        QWidget* widget = nullptr;
        QWidget* heading = nullptr;
        std::vector<SettingField*> fields;
    };

    QWidget* field(const std::string& key, const Strings& offered = {});
    // Takes the fields made since the last row.
    void addRow(QBoxLayout* form, const QString& label, std::initializer_list<QWidget*> widgets,
                QWidget* heading = nullptr);
    void addField(QBoxLayout* form, const std::string& key, QWidget* heading = nullptr);
    QLayout* makeCommand();
    void showRows();
    void showProblemAt(const SettingField* field, const QString& text, bool error);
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
    std::vector<SettingField*> m_fields;
    std::size_t m_fieldsInRows = 0;
    std::vector<FormRow> m_rows;
    QPlainTextEdit* m_hosts;
    QComboBox* m_hostLists;
    QToolButton* m_presetButton;
    QToolButton* m_advancedButton;
    QWidget* m_advanced;
    QLabel* m_problem;
    QLineEdit* m_search;
    QLabel* m_searchNote;
    QLabel* m_command;
    bool m_filling = false;
};

} // namespace ringside
