#pragma once

#include "core/cluster/attempt.h"
#include "core/cluster/kubectl.h"
#include "core/model/cluster_listing.h"

#include <mutex>

namespace ringside {

// The state of some pods, asked for once a second however many threads look.
class PodWatch {
public:
    // An empty selector takes the whole namespace.
    PodWatch(Kubectl kubectl, std::string selector) : m_kubectl(std::move(kubectl)), m_selector(std::move(selector)) {}

    // `waitSeconds` is for a pod that has no node. Pulling an image has far longer.
    Status awaitRunning(const std::string& pod, double waitSeconds, Attempt& attempt);
    // See Cluster::troubleOn. Nothing when the API server does not answer.
    std::optional<HostTrouble> troubleOf(const std::string& pod, bool lost);

private:
    // Null when it does not exist.
    Result<Json> look(const std::string& pod, const std::stop_token& stop, double seconds);
    std::string warningAbout(const std::string& pod, const std::stop_token& stop);

    Kubectl m_kubectl;
    std::string m_selector;
    std::mutex m_lock;
    Result<std::map<std::string, Json>> m_pods = Error();
    std::map<std::string, std::string> m_warnings;
    Clock::time_point m_podsRead;
    Clock::time_point m_warningsRead;
    Clock::time_point m_firstLoss;
};

} // namespace ringside
