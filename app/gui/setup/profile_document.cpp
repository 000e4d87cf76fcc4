#include "app/gui/setup/profile_document.h"

#include "app/gui/widgets/qt_support.h"
#include "core/config/commands.h"

#include <QtWidgets>

namespace ringside {

ProfileDocument::ProfileDocument(const Library& library, SetupPane& form, QWidget* window)
    : m_library(library), m_form(form), m_window(window)
{
    connect(&form, &SetupPane::edited, this, &ProfileDocument::changed);
}

bool ProfileDocument::modified() const
{
    return !m_form.profile() || *m_form.profile() != m_saved;
}

QString ProfileDocument::title() const
{
    return m_path.empty() ? tr("Untitled") : qs(m_path.filename().string());
}

Result<Job> ProfileDocument::job() const
{
    return m_library.resolve(RS_TRY(m_form.profile()), m_path.parent_path());
}

void ProfileDocument::adopt(const Profile& profile, const Path& path)
{
    m_path = path;
    m_textOnDisk = path.empty() ? "" : readFile(path).valueOr("");
    m_form.setProfile(profile);
    m_saved = m_form.lenientProfile();
    emit changed();
}

bool ProfileDocument::mayDiscard()
{
    if (!modified())
        return true;
    QMessageBox box(QMessageBox::Question, tr("Unsaved changes"), tr("Save the changes to %1?").arg(title()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_window);
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool ProfileDocument::mayClose()
{
    return (m_path.empty() && m_form.profile()) || mayDiscard();
}

bool ProfileDocument::open(const Path& path)
{
    const auto profile = loadProfile(path);
    if (!profile)
        showProblem(m_window, tr("Open profile"), profile.error());
    if (!profile || !mayDiscard())
        return false;
    adopt(*profile, absolutePath(path));
    return true;
}

bool ProfileDocument::replaceWith(const Profile& profile)
{
    if (!mayDiscard())
        return false;
    adopt(profile, {});
    return true;
}

bool ProfileDocument::openExample(const std::string& name)
{
    if (m_library.isSaved(DocumentKind::Profiles, name))
        return open(m_library.pathOf(DocumentKind::Profiles, name));
    // An example says what to test. Where to test it stays as it was.
    const Profile current = m_form.lenientProfile();
    Profile example = m_library.profile(name).valueOr({});
    const auto place = [](auto& profile) {
        return std::tie(profile.hosts, profile.hostList, profile.access.sshConfig, profile.interface, profile.hca);
    };
    Profile moved = m_saved;
    place(example) = place(moved) = place(current);
    if (m_path.empty())
        m_saved = moved;
    return replaceWith(example);
}

bool ProfileDocument::importCommand(const QString& text)
{
    const auto imported = ringside::importCommand(text.toStdString());
    if (!imported)
        showProblem(m_window, tr("Import a command"), imported.error());
    if (!imported || !replaceWith(imported->profile))
        return false;
    showNotes(m_window, tr("Import a command"), imported->notes);
    return true;
}

bool ProfileDocument::saveTo(const Path& path)
{
    const Status status = m_form.profile() ? saveProfile(*m_form.profile(), path) : m_form.profile().error();
    if (!status) {
        showProblem(m_window, tr("Save profile"), status.error());
        return false;
    }
    m_path = absolutePath(path);
    m_saved = *m_form.profile();
    m_textOnDisk = readFile(path).valueOr("");
    emit changed();
    return true;
}

bool ProfileDocument::save()
{
    if (m_path.empty())
        return saveAs();
    if (readFile(m_path).valueOr(m_textOnDisk) != m_textOnDisk &&
        !confirm(m_window, tr("%1 was changed by something else since it was opened.").arg(title()), tr("Overwrite")))
        return false;
    return saveTo(m_path);
}

bool ProfileDocument::saveAs()
{
    QDir().mkpath(qs(m_library.folderOf(DocumentKind::Profiles).string()));
    QFileDialog dialog(m_window, tr("Save profile"),
                       qs((m_path.empty() ? m_library.pathOf(DocumentKind::Profiles, "my-test") : m_path).string()),
                       tr("Profiles (*.yaml *.yml)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("yaml");
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().value(0).toStdString());
}

void ProfileDocument::remember(QSettings& settings) const
{
    settings.setValue("profile/path", qs(m_path.string()));
    settings.setValue("profile/draft", m_path.empty() ? qs(profileAsYaml(m_form.lenientProfile())) : QString());
    settings.setValue("profile/draftBase", m_path.empty() ? qs(profileAsYaml(m_saved)) : QString());
}

void ProfileDocument::recall(const QSettings& settings)
{
    const auto stored = [&](const char* key) { return settings.value(key).toString().toStdString(); };
    if (const auto profile = loadProfile(stored("profile/path")))
        return adopt(*profile, stored("profile/path"));
    Profile first = m_library.profile("quick").valueOr({});
    first.name.clear(); // so that runs are named for what they test
    first.description.clear();
    adopt(parseProfile(stored("profile/draftBase"), "").valueOr(first), {});
    m_form.setProfile(parseProfile(stored("profile/draft"), "").valueOr(m_saved));
}

} // namespace ringside
