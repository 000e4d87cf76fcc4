#pragma once

#include "app/gui/setup/setup_pane.h"

class QSettings;

namespace ringside {

// The profile in the form, as a file: opening, saving, and the guard for unsaved changes.
class ProfileDocument final : public QObject {
    Q_OBJECT

public:
    ProfileDocument(const Library& library, SetupPane& form, QWidget* window);

    [[nodiscard]] bool modified() const;
    // As it was when it was opened or last saved.
    [[nodiscard]] const Profile& saved() const { return m_saved; }
    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] QString title() const;
    [[nodiscard]] Result<Job> job() const;

    // Each asks about unsaved changes first, and returns false when the user cancels or it fails.
    bool open(const Path& path);
    bool openExample(const std::string& name);
    bool replaceWith(const Profile& profile);
    bool importCommand(const QString& text);
    bool save();
    bool saveAs();
    // An untitled profile needs no question, since remember() keeps it.
    bool mayClose();

    void remember(QSettings& settings) const;
    void recall(const QSettings& settings);

signals:
    void changed();

private:
    bool mayDiscard();
    void adopt(const Profile& profile, const Path& path);
    bool saveTo(const Path& path);

    const Library& m_library;
    SetupPane& m_form;
    QWidget* m_window;
    Path m_path;
    Profile m_saved;
    std::string m_textOnDisk;
};

} // namespace ringside
