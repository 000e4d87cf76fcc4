#include "core/config/environment.h"

namespace ringside {
namespace {

class Layers {
public:
    void set(const std::string& name, const std::string& value, const std::string& source)
    {
        m_variables[name] = {name, value, source};
    }

    void add(const Variables& variables, const std::string& source)
    {
        for (const auto& [name, value] : variables)
            set(name, value, source);
    }

    void addSelection(const std::string& interface, const std::string& hca, const std::string& source)
    {
        if (!interface.empty())
            set("NCCL_SOCKET_IFNAME", exactFilter(interface), source);
        if (!hca.empty())
            set("NCCL_IB_HCA", exactFilter(hca), source);
    }

    void addJob(const Job& job, const HostSpec& host)
    {
        // Enough to diagnose a failure, and nothing that logs on every operation.
        add({{"NCCL_DEBUG", "INFO"}, {"NCCL_DEBUG_SUBSYS", "INIT,BOOTSTRAP,ENV,NET,GRAPH"}}, "Ringside");
        // Ranks that share a GPU wait for each other there, so all their thread blocks must fit at once.
        if (job.profile.ranks.perGpu > 1)
            add({{"NCCL_MULTI_RANK_GPU_ENABLE", "1"}, {"NCCL_MAX_CTAS", "2"}}, "Ringside");
        for (const Preset& preset : job.presets)
            add(preset.variables, "preset " + preset.name);
        add(job.profile.variables, "profile");
        addSelection(job.profile.interface, job.profile.hca, "profile");
        add(host.variables, "host");
        addSelection(host.interface, host.hca, "host");
    }

    [[nodiscard]] Environment flatten() const
    {
        Environment environment;
        for (const auto& [name, variable] : m_variables)
            environment.push_back(variable);
        return environment;
    }

private:
    std::map<std::string, SourcedVariable> m_variables;
};

} // namespace

Environment environmentToSet(const Job& job, const HostSpec& host)
{
    Layers layers;
    layers.addJob(job, host);
    return layers.flatten();
}

Environment effectiveEnvironment(const Job& job, const HostSpec& host, const HostFacts& facts)
{
    Layers layers;
    for (auto entry = facts.confFiles.rbegin(); entry != facts.confFiles.rend(); ++entry)
        layers.set(entry->name, entry->value, entry->source);
    Variables login = facts.inherited;
    login.erase("NCCL_COMM_ID"); // the agent drops it
    layers.add(login, "login");
    layers.addJob(job, host);
    return layers.flatten();
}

Variables valuesOf(const Environment& environment)
{
    Variables values;
    for (const SourcedVariable& variable : environment)
        values[variable.name] = variable.value;
    return values;
}

std::string exactFilter(const std::string& names)
{
    const std::string list = join(splitWords(names, ", "), ",");
    return list.empty() || list.front() == '^' || list.front() == '=' ? list : "=" + list;
}

void applySettings(Profile& profile, const Variables& settings)
{
    for (const auto& [name, value] : settings) {
        const bool interface = name == "NCCL_SOCKET_IFNAME";
        for (HostSpec& host : profile.hosts) {
            host.variables.erase(name);
            if (interface)
                host.interface.clear();
            if (name == "NCCL_IB_HCA")
                host.hca.clear();
        }
        if (name == "NCCL_IB_HCA")
            profile.hca.clear();
        profile.variables[name] = value;
        if (interface && value.starts_with('=')) {
            profile.interface = value.substr(1);
            profile.variables.erase(name);
        } else if (interface) {
            profile.interface.clear();
        }
    }
}

std::string describeSettings(const Variables& settings)
{
    Strings words;
    for (const auto& [name, value] : settings)
        words.push_back(compose("%1=%2", name, value));
    return join(words, " ");
}

} // namespace ringside
