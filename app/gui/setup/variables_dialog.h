#pragma once

#include "app/gui/setup/variable_table.h"
#include "core/config/library.h"
#include "core/run/run_state.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QListWidget;

namespace ringside {

// Stacks and edits presets, edits the profile's own variables, and shows what each host ends up with.
class VariablesDialog final : public QDialog {
    Q_OBJECT

public:
    // The profile's hosts must be filled in.
    VariablesDialog(const Library& library, Profile profile, std::vector<HostState> known, QWidget* parent);

    [[nodiscard]] Job job() const;
    // Saves the presets that were changed.
    void accept() override;

private:
    QLayout* makePresetList();
    QLayout* makeEffective();
    void addItem(const std::string& name);
    // Null while the profile's own variables are shown.
    Preset* currentPreset();
    void showCurrent();
    void takeEdit();
    void createPreset();
    void deletePreset();
    void showEffective();

    const Library& m_library;
    Profile m_profile;
    std::vector<HostState> m_known;
    std::map<std::string, Preset> m_presets;
    QListWidget* m_list;
    QLineEdit* m_description;
    VariableTable* m_editor;
    QComboBox* m_host;
    QTableWidget* m_effective;
};

} // namespace ringside
