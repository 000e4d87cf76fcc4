#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/config/catalogue.h"
#include "core/config/host_import.h"
#include "core/model/events.h"

namespace ringside {
namespace {

struct Request {
    std::string action;
    std::string name;
    Strings rest;
};

Result<Request> requestFrom(const Strings& words, const Strings& actions)
{
    const std::string action = words.empty() ? "list" : words.front();
    if (!has(actions, action))
        return fail("'%1' is not one of %2", excerpt(action), join(actions, ", "));
    if (action == "list")
        return Request{action, {}, {}};
    if (words.size() < 2)
        return fail("%1 needs a name", action);
    return Request{action, words[1], {words.begin() + 2, words.end()}};
}

Result<Hosts> hostsGiven(const Request& request, const std::string& file)
{
    if (!file.empty()) {
        const ImportedHosts imported =
            RS_TRY(file == "-" ? readHostList(RS_TRY(readInput(file)), "stdin") : readHostFile(file));
        printNotes(imported.notes);
        return imported.hosts;
    }
    if (request.rest.empty())
        return fail("%1 needs hosts, or --hostfile FILE", request.action);
    return parseHostLine(join(request.rest, " "));
}

// Settings that are given replace those that a host had.
Status updateHosts(Hosts& hosts, const Hosts& changes)
{
    for (const HostSpec& change : changes) {
        auto host = std::ranges::find(hosts, change.name, &HostSpec::name);
        if (host == hosts.end())
            host = hosts.insert(host, change);
        for (const std::string& key : hostFieldNames())
            if (const std::string value = hostField(change, key); !value.empty())
                RS_TRY(setHostField(*host, key, value));
        for (const auto& [name, value] : change.variables)
            host->variables[name] = value;
    }
    return success;
}

Status changeHostList(const Library& library, const Request& request, const Hosts& given, bool replace)
{
    const Fd lock = library.lock();
    if (request.action == "save" && !replace && library.isSaved(DocumentKind::HostLists, request.name))
        return fail("there is a host list '%1' already; pass --replace, or use add", request.name);
    Hosts hosts = request.action == "save" ? given : RS_TRY(library.hostList(request.name));
    if (request.action == "add")
        RS_TRY(updateHosts(hosts, given));
    if (request.action == "remove")
        for (const HostSpec& gone : given)
            if (std::erase_if(hosts, [&](const HostSpec& host) { return host.name == gone.name; }) == 0)
                return fail("%1 is not in the host list '%2'", gone.name, request.name);
    return library.saveHostList(request.name, hosts);
}

Status changePreset(const Library& library, const Request& request, const std::string& description, bool interface)
{
    const Fd lock = library.lock();
    const bool fresh = request.action == "set" && !has(library.names(DocumentKind::Presets), request.name);
    Preset preset = fresh ? Preset{request.name} : RS_TRY(library.preset(request.name));
    preset.kind = interface ? PresetKind::Interface : preset.kind;
    preset.description = description.empty() ? preset.description : description;
    for (const std::string& word : request.rest) {
        if (request.action == "set")
            RS_TRY(assignVariable(preset.variables, word));
        else if (preset.variables.erase(word) == 0)
            return fail("the preset '%1' does not set %2", preset.name, word);
    }
    for (const auto& [name, value] : preset.variables)
        if (const auto doubt = doubtAbout(name, value))
            print(printable("warning: " + doubt->text()) + "\n", stderr);
    return library.savePreset(preset);
}

} // namespace

Result<int> editHostLists(const Strings& words, const std::string& file, bool replace)
{
    const Library library;
    const Request request = RS_TRY(requestFrom(words, {"list", "show", "save", "add", "remove", "delete"}));
    if (request.action == "list") {
        std::vector<Strings> rows;
        for (const std::string& name : library.names(DocumentKind::HostLists)) {
            const auto hosts = library.hostList(name);
            rows.push_back({name, hosts ? excerpt(compressNames(labelsOf(*hosts))) : hosts.error().text()});
        }
        print(rows.empty() ? "No host lists. Save one with: ringside hosts save NAME 'gpu[01-08]'\n"
                           : alignedTable(rows));
    } else if (request.action == "show") {
        print(hostListAsYaml(RS_TRY(library.hostList(request.name))));
    } else if (request.action == "delete") {
        RS_TRY(library.remove(DocumentKind::HostLists, request.name));
    } else {
        RS_TRY(changeHostList(library, request, RS_TRY(hostsGiven(request, file)), replace));
    }
    return exit_status::passed;
}

Result<int> editPresets(const Strings& words, const std::string& description, bool interface)
{
    const Library library;
    const Request request = RS_TRY(requestFrom(words, {"list", "show", "set", "unset", "delete"}));
    if (request.action == "list") {
        std::vector<Strings> rows;
        for (const std::string& name : library.names(DocumentKind::Presets)) {
            const auto preset = library.preset(name);
            rows.push_back(
                {name, preset ? nameOf(preset->kind) : "", preset ? preset->description : preset.error().text()});
        }
        print(alignedTable(rows));
    } else if (request.action == "show") {
        print(presetAsYaml(RS_TRY(library.preset(request.name))));
    } else if (request.action == "delete") {
        RS_TRY(library.remove(DocumentKind::Presets, request.name));
    } else {
        RS_TRY(changePreset(library, request, description, interface));
    }
    return exit_status::passed;
}

} // namespace ringside
