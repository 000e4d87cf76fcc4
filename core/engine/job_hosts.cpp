#include "core/engine/job_hosts.h"

#include "core/config/environment.h"

#include <numeric>

namespace ringside {

JobHosts JobHosts::all(Session& session, Job job)
{
    HostIndexes included(session.hosts().size());
    std::iota(included.begin(), included.end(), 0);
    return {session, std::move(job), included};
}

void JobHosts::excludeAbsent()
{
    std::erase_if(included, [&](std::size_t host) { return !(*this)[host].facts || (*this)[host].lost; });
}

bool JobHosts::lostAHost() const
{
    return std::ranges::any_of(included, [&](std::size_t host) { return (*this)[host].lost.has_value(); });
}

HostSpec JobHosts::specOf(std::size_t host) const
{
    return job.profile.hosts.empty() ? hostsOf(job).front() : job.profile.hosts.at(host);
}

Variables JobHosts::variablesToSet(std::size_t host) const
{
    return valuesOf(environmentToSet(job, specOf(host)));
}

Variables JobHosts::variablesOn(std::size_t host) const
{
    return valuesOf(effectiveEnvironment(job, specOf(host), (*this)[host].facts.value()));
}

Node JobHosts::nodeOf(std::size_t host, const std::vector<RankPlace>& ranks) const
{
    std::vector<int> gpus;
    for (const RankPlace& place : ranks)
        if (place.host == host)
            gpus.push_back(place.gpu);
    return {(*this)[host].facts.value(), variablesOn(host), gpus};
}

Strings labelsIn(const JobHosts& target)
{
    Strings labels;
    for (const std::size_t host : target.included)
        labels.push_back(target[host].label);
    return labels;
}

} // namespace ringside
