#include "core/cluster/pod_lease.h"

#include "core/base/threads.h"

#include <condition_variable>

namespace ringside {

PodLease::~PodLease()
{
    m_renewer = {};
    std::ignore = m_kubectl.run({"delete", "job", m_name, "--wait=false", "--ignore-not-found"}, {}, {}, 10);
}

void PodLease::renewUntil(const std::stop_token& stop) const
{
    constexpr int intervalSeconds = leaseSeconds / 6;
    std::mutex unshared;
    std::unique_lock lock(unshared);
    std::condition_variable_any stopped;
    while (!stopped.wait_for(lock, stop, std::chrono::seconds(intervalSeconds), [&] { return stop.stop_requested(); }))
        std::ignore = m_kubectl.run({"patch", "job", m_name, "--type=merge",
                                     compose(R"(--patch={"spec":{"activeDeadlineSeconds":%1}})",
                                             std::llround(secondsSince(m_start)) + leaseSeconds)},
                                    stop, {}, intervalSeconds);
}

Result<std::map<std::string, std::string>> PodLease::create(const Manifest& manifest, const std::stop_token& stop)
{
    const auto text = [](const Json& object) { return object.dump(-1, ' ', false, Json::error_handler_t::replace); };
    const std::string uid = RS_TRY(
        m_kubectl.output({"create", "--filename=-", "--output=jsonpath={.metadata.uid}"}, stop, text(manifest.lease)));
    m_renewer = startThread([this](const std::stop_token& own) { renewUntil(own); }, [](const Error&) {});
    const Traffic said =
        RS_TRY(m_kubectl.run({"create", "--filename=-", "--output=name"}, stop, text(manifest.ownedBy(uid)),
                             60 + static_cast<double>(manifest.pods.size())));
    if (!manifest.computeDomain.is_null() && !contains(said.incoming, "computedomain"))
        return fail("the ComputeDomain was refused, and -x NCCL_MNNVL_ENABLE=0 tests without one: %1",
                    complaintOf(said.errors, "omain"));
    std::map<std::string, std::string> refused;
    for (const Json& pod : manifest.pods)
        if (const std::string name = objectName(pod); !contains(said.incoming, compose("pod/%1\n", name)))
            refused[name] = complaintOf(said.errors, name + '"');
    return refused;
}

} // namespace ringside
