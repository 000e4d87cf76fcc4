#pragma once

#include "core/config/documents.h"

namespace ringside {

enum class DocumentKind { HostLists, Presets, Profiles };

// The user's saved host lists, presets and profiles, one YAML file each, over the ones that Ringside ships.
class Library {
public:
    // $RINGSIDE_HOME, or the XDG configuration and data folders.
    Library();
    explicit Library(const Path& home) : m_configFolder(home), m_runsFolder(home / "runs") {}

    [[nodiscard]] const Path& configFolder() const { return m_configFolder; }
    [[nodiscard]] const Path& runsFolder() const { return m_runsFolder; }
    // Hold it from reading something to saving it changed.
    [[nodiscard]] Fd lock() const { return lockFile(m_configFolder / ".lock"); }
    [[nodiscard]] Path folderOf(DocumentKind kind) const;
    [[nodiscard]] Path pathOf(DocumentKind kind, const std::string& name) const;

    // Shipped ones first. A saved one of the same name stands in for the shipped one.
    [[nodiscard]] Strings names(DocumentKind kind) const;
    [[nodiscard]] bool isSaved(DocumentKind kind, const std::string& name) const;
    Status remove(DocumentKind kind, const std::string& name) const;

    [[nodiscard]] Result<Hosts> hostList(const std::string& name) const;
    [[nodiscard]] Result<Preset> preset(const std::string& name) const;
    [[nodiscard]] Result<Profile> profile(const std::string& name) const;
    Status saveHostList(const std::string& name, const Hosts& hosts) const;
    Status savePreset(const Preset& preset) const;

    // Relative paths in the profile are taken from `base`, the folder of its file.
    [[nodiscard]] Result<Job> resolve(const Profile& profile, const Path& base = {}) const;

private:
    struct Entry {
        std::string name;
        std::string text;
        std::string source;
    };

    [[nodiscard]] Result<std::string> ownSpelling(DocumentKind kind, const std::string& name) const;
    [[nodiscard]] Result<Entry> read(DocumentKind kind, const std::string& name) const;
    Status write(DocumentKind kind, const std::string& name, const std::string& text) const;

    Path m_configFolder;
    Path m_runsFolder;
};

} // namespace ringside
