#include "core/config/host_listings.h"

#include <algorithm>
#include <set>

namespace ringside {
namespace {

struct ListedNode {
    std::size_t line = 0;
    std::string names;
    std::string addresses;
    std::string state;
};

using Listing = std::vector<ListedNode>;

// scontrol gives a node several lines, and slurm.conf one.
Listing readNodeNames(const std::vector<std::string_view>& lines)
{
    Listing nodes;
    bool inNode = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        inNode = inNode && (lines[i].starts_with(' ') || lines[i - 1].ends_with('\\'));
        for (const std::string& word : splitWords(lines[i].substr(0, lines[i].find('#')))) {
            const std::string key = lower(word.substr(0, word.find('=')));
            const std::string value = replaceAll(word.substr(std::min(key.size() + 1, word.size())), "\"", "");
            if (key == "nodename" && contains(word, "=") && (inNode = upper(value) != "DEFAULT"))
                nodes.push_back({i + 1, value});
            else if (inNode && (key == "nodeaddr" || (key == "nodehostname" && nodes.back().addresses.empty())))
                nodes.back().addresses = value;
            else if (inNode && key == "state")
                nodes.back().state = value;
        }
    }
    return nodes;
}

Listing readColumns(const std::vector<std::string_view>& lines)
{
    Listing nodes;
    Strings header;
    for (std::size_t i = 0; i < lines.size() && (i < 5 || !header.empty()); ++i) {
        const Strings words = splitWords(lines[i], " \t|");
        const bool slurm =
            (has(words, "NODELIST") || has(words, "HOSTNAMES")) && words.size() > 1 && !contains(lines[i], ",");
        if (slurm || (words.size() > 3 && has(words, "NAME") && has(words, "STATUS") && has(words, "AGE"))) {
            header = words;
            continue;
        }
        const auto cell = [&](std::initializer_list<const char*> names) {
            const auto column = static_cast<std::size_t>(std::ranges::find_first_of(header, names) - header.begin());
            // A reason has spaces, so a last column is counted from the end.
            return column >= header.size() || column >= words.size() ? ""
                   : column + 1 == header.size()                     ? words.back()
                                                                     : words[column];
        };
        const std::string address = cell({"INTERNAL-IP", "NODE_ADDR"});
        if (const std::string names = cell({"NODELIST", "HOSTNAMES", "NAME"});
            !names.empty() && words.size() >= header.size() && cell({"NODES"}) != "0")
            nodes.push_back(
                {i + 1, names, address == "<none>" ? "" : address, cell({"STATE", "STATUS"}) + " " + cell({"ROLES"})});
    }
    return nodes;
}

Listing readResourceNames(const std::vector<std::string_view>& lines)
{
    Listing nodes;
    for (std::size_t i = 0; i < lines.size(); ++i)
        if (lines[i].starts_with("node/") || lines[i].starts_with("pod/"))
            nodes.push_back({i + 1, std::string(trim(lines[i].substr(lines[i].find('/') + 1)))});
    return nodes;
}

bool isInState(const ListedNode& node, std::initializer_list<const char*> states)
{
    return std::ranges::any_of(states, [&](const char* state) { return containsIgnoringCase(node.state, state); });
}

// A node that does not answer would only fail the run. One that is drained or busy may be just what the user wants.
Status addNode(const ListedNode& node, bool anyWorker, HostMerger& merger,
               std::map<std::size_t, std::set<std::string>>& remarked)
{
    Hosts hosts = RS_TRY(parseHostLine(node.names));
    const Hosts addresses = RS_TRY(parseHostLine(node.addresses));
    const bool unusable =
        isInState(node, {"down", "*", "~", "not_responding", "notready", "future", "pending", "completed", "error"});
    const std::size_t remark = unusable                                                    ? 0
                               : anyWorker && isInState(node, {"control-plane", "master"}) ? 1
                               : isInState(node, {"drain", "drng", "alloc", "mix", "disabled", "maint", "resv", "fail"})
                                   ? 2
                                   : 3;
    for (std::size_t i = 0; i < hosts.size(); ++i) {
        if (addresses.size() == hosts.size() && addresses[i].name != hosts[i].name)
            hosts[i].address = addresses[i].name;
        if (remark < 3)
            remarked[remark].insert(hosts[i].name);
        if (remark >= 2)
            RS_TRY(merger.add(hosts[i]));
    }
    return success;
}

} // namespace

std::optional<Result<ImportedHosts>> readSchedulerListing(std::string_view text, const std::string& source)
{
    const std::vector<std::string_view> lines = split(text, '\n');
    Listing nodes;
    for (const auto read : {readNodeNames, readColumns, readResourceNames})
        if (nodes.empty())
            nodes = read(lines);
    if (nodes.empty())
        return std::nullopt;
    const bool anyWorker = !std::ranges::all_of(nodes, [](const ListedNode& node) {
        return isInState(node, {"control-plane", "master"});
    });
    HostMerger merger;
    std::map<std::size_t, std::set<std::string>> remarked;
    for (const ListedNode& node : nodes)
        if (const Status status = addNode(node, anyWorker, merger, remarked); !status)
            return at(compose("%1:%2", source, node.line), status.error());
    if (merger.hosts.empty())
        return fail("%1: all its nodes are down or not ready", source);
    ImportedHosts imported{merger.hosts, {}};
    const std::array remarks{translatable("left out, as down or not ready: %1"),
                             translatable("left out, as the control plane: %1"),
                             translatable("kept, though busy or drained: %1")};
    for (const auto& [remark, listed] : remarked) {
        Strings names(listed.begin(), listed.end());
        std::ranges::sort(names, naturalLess);
        imported.notes.push_back(phrase(remarks.at(remark), excerpt(compressNames(names), 400)));
    }
    return imported;
}

} // namespace ringside
