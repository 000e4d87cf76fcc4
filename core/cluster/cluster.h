#pragma once

#include "core/base/files.h"
#include "core/cluster/attempt.h"
#include "core/cluster/prompts.h"
#include "core/cluster/stream.h"
#include "core/cluster/upload_plan.h"
#include "core/config/transports.h"
#include "core/model/cluster_listing.h"

namespace ringside {

// An agent that has greeted. `traffic` holds whatever came after the greeting.
struct AgentConnection {
    std::unique_ptr<Stream> stream;
    Traffic traffic;
    std::string refusedPeer; // the address of a host that passed on an altered agent
};

using QueueObserver = std::function<void(const Queued&)>;

// Where a profile's hosts come from, and how to get a shell on each. Many threads may start agents at once, and it
// must outlive their connections. Destroying it releases the hosts.
class Cluster {
public:
    explicit Cluster(Profile profile) : m_profile(std::move(profile)) {}
    virtual ~Cluster() = default;

    // Comes first. An error names its place.
    virtual Result<Hosts> acquire(const QueueObserver&, Attempt&) { return m_profile.hosts; }
    virtual Result<AgentConnection> startAgent(const HostSpec& host, const std::string& label, Attempt& attempt);
    // The job that holds the hosts, for a launcher that can start its processes in it.
    [[nodiscard]] virtual std::string schedulerJob() const { return {}; }
    // What that job has on the host, as a step must ask for it, and how many GPUs that is.
    [[nodiscard]] virtual std::string resourcesOn(const HostSpec&) const { return {}; }
    [[nodiscard]] virtual int gpusGranted(const HostSpec&) const { return 0; }

    // Whether the scheduler can say why a host's agent has gone.
    [[nodiscard]] virtual bool knowsTroubles() const { return false; }
    // Its news comes late, so for a host that is known to be `lost` this waits a little.
    virtual std::optional<HostTrouble> troubleOn(const HostSpec&, bool /*lost*/) { return std::nullopt; }

    // These two make nothing, and need no `acquire`.
    virtual ClusterListing list(Attempt&) { return {}; }
    virtual Result<std::string> manifest(Attempt&) { return fail("only --transport kubernetes has a manifest"); }

protected:
    virtual Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string& label,
                                                      Attempt& attempt) = 0;
    [[nodiscard]] const Profile& profile() const { return m_profile; }

private:
    Profile m_profile;
    UploadPlan m_uploads;
};

#define RS_DECLARE_CLUSTER(kind, ...)                                                                                  \
    std::shared_ptr<Cluster> make##kind##Cluster(const Profile& profile, PromptBroker& prompts);
RINGSIDE_CLUSTERS(RS_DECLARE_CLUSTER)
RS_DECLARE_CLUSTER(Command)

// The one for the profile's transport.
std::shared_ptr<Cluster> clusterFor(const Profile& profile, PromptBroker& prompts);

// For a front end, which has no attempt of its own.
ClusterListing listCluster(const Profile& profile, PromptBroker& prompts, const std::stop_token& stop);
Result<std::string> manifestOf(const Profile& profile, PromptBroker& prompts, const std::stop_token& stop);

// Call once, before any thread starts.
void prepareProcessForTransports();

} // namespace ringside
