#include "core/cluster/slurm_resources.h"

#include "core/config/hosts.h"

namespace ringside {
namespace {

// "gpu:a100:2(IDX:0,3),gpu(IDX:4-5),nic:1"
GrantedGpus gpusIn(std::string_view list)
{
    GrantedGpus granted;
    Strings entries;
    while (!list.empty()) {
        const std::size_t end = std::min(list.find_first_of(",("), list.size());
        const std::size_t close = list.substr(end).starts_with('(') ? std::min(list.find(')', end), list.size()) : end;
        Strings fields = splitWords(list.substr(0, end), ":");
        const std::string detail(list.substr(end, close - end));
        list.remove_prefix(std::min(list.find(',', close), list.size() - 1) + 1);
        if (fields.empty() || fields.front() != "gpu")
            continue;
        // Older releases give only the indexes.
        if (!parseInteger(fields.back()) && detail.starts_with("(IDX:"))
            fields.push_back(std::to_string(expandRanges(compose("i[%1]", detail.substr(5))).valueOr({}).size()));
        if (const auto count = static_cast<int>(std::min<std::int64_t>(parseInteger(fields.back()).value_or(0), 1024));
            count > 0) {
            granted.count += count;
            entries.push_back(join(fields, ":"));
        }
    }
    granted.gres = join(entries, ",");
    return granted;
}

} // namespace

std::map<std::string, GrantedGpus> gpusOfJob(const std::string& printed)
{
    std::map<std::string, GrantedGpus> granted;
    for (const std::string& line : splitWords(replaceAll(printed, ":(null)", ""), "\n")) {
        const Strings words = splitWords(line);
        if (words.front().starts_with("Nodes=") && words.back().starts_with("GRES"))
            for (const HostSpec& node : parseHostLine(words.front().substr(6)).valueOr({}))
                granted[node.name] = gpusIn(words.back().substr(words.back().find('=') + 1));
    }
    return granted;
}

std::map<std::string, std::string> leavesOfNodes(const std::string& printed)
{
    std::map<std::string, std::string> leaves;
    for (const std::string_view line : split(printed, '\n')) {
        std::map<std::string, std::string> fields;
        for (const std::string& word : splitWords(line))
            fields[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
        if (fields["Level"] == "0")
            for (const HostSpec& node : parseHostLine(fields["Nodes"]).valueOr({}))
                leaves.try_emplace(node.name, fields["SwitchName"]);
    }
    return leaves;
}

int cpusForEachGpu(const std::string& printed)
{
    std::int64_t cpus = 4;
    for (const std::string& line : splitWords(printed, "\n"))
        if (const Strings words = splitWords(line, " +"); words.size() == 2 && gpusIn(words[1]).count > 0)
            cpus = std::min(cpus, parseInteger(words[0]).value_or(0) / gpusIn(words[1]).count);
    return static_cast<int>(std::max<std::int64_t>(cpus, 1));
}

ClusterListing listingOfNodes(const std::string& printed, const std::string& partition)
{
    ClusterListing listing;
    for (const std::string& line : splitWords(printed, "\n")) {
        const Strings cells = splitWords(line);
        if (cells.size() != 4)
            continue;
        const std::string own = replaceAll(cells[1], "*", "");
        addOnce(listing.partitions, own);
        if (partition.empty() ? own != cells[1] : own == partition)
            listing.nodes.push_back(
                {cells[0], gpusIn(cells[3]).count, cells[2] == "idle" ? Phrase() : phrase("%1", cells[2])});
    }
    return listing;
}

} // namespace ringside
