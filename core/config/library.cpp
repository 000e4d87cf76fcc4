#include "core/config/library.h"

#include "core/base/resources.h"
#include "core/config/host_import.h"
#include "core/config/settings.h"

namespace ringside {
namespace {

Path xdgFolder(const char* variable, const char* fallback)
{
    const Path named = environmentValue(variable);
    return (named.is_absolute() ? named : homeFolder() / fallback) / "ringside";
}

std::string shelfName(DocumentKind kind)
{
    return std::array{"hosts", "presets", "profiles"}.at(static_cast<std::size_t>(kind));
}

std::string itemName(DocumentKind kind)
{
    return std::array{"host list", "preset", "profile"}.at(static_cast<std::size_t>(kind));
}

Path anchored(const std::string& path, const Path& base)
{
    return absolutePath(base / expandHome(path));
}

} // namespace

Library::Library() : Library(absolutePath(environmentValue("RINGSIDE_HOME")))
{
    if (environmentValue("RINGSIDE_HOME").empty()) {
        m_configFolder = xdgFolder("XDG_CONFIG_HOME", ".config");
        m_runsFolder = xdgFolder("XDG_DATA_HOME", ".local/share") / "runs";
    }
}

Path Library::folderOf(DocumentKind kind) const
{
    return m_configFolder / shelfName(kind);
}

Path Library::pathOf(DocumentKind kind, const std::string& name) const
{
    return folderOf(kind) / (name + ".yaml");
}

Strings Library::names(DocumentKind kind) const
{
    Strings names;
    for (const Resource& shipped : allResources())
        if (shipped.path.starts_with(shelfName(kind) + "/"))
            names.push_back(Path(shipped.path).stem());
    for (const Path& path : listFolder(folderOf(kind)))
        if (path.extension() == ".yaml")
            addOnce(names, path.stem().string());
    return names;
}

bool Library::isSaved(DocumentKind kind, const std::string& name) const
{
    return pathExists(pathOf(kind, name));
}

Result<std::string> Library::ownSpelling(DocumentKind kind, const std::string& name) const
{
    const Strings known = names(kind);
    if (has(known, name))
        return name;
    for (const std::string& candidate : known)
        if (normalizeKey(candidate) == normalizeKey(name))
            return candidate;
    if (known.empty())
        return fail("there is no %1 '%2'; none has been saved", itemName(kind), excerpt(name));
    return fail("there is no %1 '%2'; did you mean '%3'?", itemName(kind), excerpt(name), nearest(name, known));
}

Result<Library::Entry> Library::read(DocumentKind kind, const std::string& name) const
{
    const std::string own = RS_TRY(ownSpelling(kind, name));
    if (isSaved(kind, own))
        return Entry{own, RS_TRY(readTextFile(pathOf(kind, own))), pathOf(kind, own)};
    return Entry{own, std::string(resource(compose("%1/%2.yaml", shelfName(kind), own))), own};
}

Status Library::write(DocumentKind kind, const std::string& name, const std::string& text) const
{
    if (name.empty() || name.size() > 100 || name.front() == '.' || name != trim(printable(name)) ||
        name.find_first_of("/,;\n\t") != std::string::npos)
        return fail("'%1' cannot name a %2: use up to 100 characters, without / , ; or a leading dot", excerpt(name),
                    itemName(kind));
    std::error_code ignored; // writing reports it
    std::filesystem::create_directories(folderOf(kind), ignored);
    return writeFileAtomically(pathOf(kind, name), text);
}

Status Library::remove(DocumentKind kind, const std::string& name) const
{
    const std::string own = RS_TRY(ownSpelling(kind, name));
    if (!isSaved(kind, own))
        return fail("'%1' comes with Ringside and cannot be deleted", own);
    std::error_code error;
    std::filesystem::remove(pathOf(kind, own), error);
    return error ? Status(fail("cannot delete %1: %2", pathOf(kind, own), error.message())) : success;
}

Result<Hosts> Library::hostList(const std::string& name) const
{
    const Entry entry = RS_TRY(read(DocumentKind::HostLists, name));
    return parseHostList(entry.text, entry.source);
}

Result<Preset> Library::preset(const std::string& name) const
{
    const Entry entry = RS_TRY(read(DocumentKind::Presets, name));
    Preset preset = RS_TRY(parsePreset(entry.text, entry.source));
    preset.name = entry.name;
    return preset;
}

Result<Profile> Library::profile(const std::string& name) const
{
    const Entry entry = RS_TRY(read(DocumentKind::Profiles, name));
    return parseProfile(entry.text, entry.source);
}

Status Library::saveHostList(const std::string& name, const Hosts& hosts) const
{
    if (hosts.empty())
        return fail("a host list needs at least one host");
    return write(DocumentKind::HostLists, name, hostListAsYaml(hosts));
}

Status Library::savePreset(const Preset& preset) const
{
    return write(DocumentKind::Presets, preset.name, presetAsYaml(preset));
}

Result<Job> Library::resolve(const Profile& profile, const Path& base) const
{
    RS_TRY(checkProfile(profile));
    Job job{profile, {}};
    job.profile.sweep = sweepToRun(profile);
    if (!profile.hostList.empty())
        job.profile.hosts = RS_TRY(hostList(profile.hostList));
    if (profile.hostList.empty() && !profile.hostFile.empty()) {
        const ImportedHosts imported = RS_TRY(readHostFile(base / expandHome(profile.hostFile)));
        std::tie(job.profile.hosts, job.notes) = std::tie(imported.hosts, imported.notes);
    }
    if (!profile.access.sshConfig.empty()) {
        job.profile.access.sshConfig = anchored(profile.access.sshConfig, base);
        RS_TRY(readFile(Path(std::string(job.profile.access.sshConfig))));
    }
    if (!profile.replay.path.empty())
        job.profile.replay.path = anchored(profile.replay.path, base);
    for (const std::string& name : profile.presets)
        job.presets.push_back(RS_TRY(preset(name)));
    return job;
}

} // namespace ringside
