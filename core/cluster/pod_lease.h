#pragma once

#include "core/cluster/kubectl.h"
#include "core/kubernetes/manifest.h"

#include <thread>

namespace ringside {

// Keeps a manifest's objects in the cluster. They are deleted with this, or by the cluster soon after it falls silent.
class PodLease {
public:
    PodLease(Kubectl kubectl, std::string name) : m_kubectl(std::move(kubectl)), m_name(std::move(name)) {}
    ~PodLease();

    // Gives the complaint about each pod that was refused, by its name.
    Result<std::map<std::string, std::string>> create(const Manifest& manifest, const std::stop_token& stop);

private:
    void renewUntil(const std::stop_token& stop) const;

    Kubectl m_kubectl;
    std::string m_name;
    Clock::time_point m_start = Clock::now();
    std::jthread m_renewer;
};

} // namespace ringside
