#pragma once

#include "core/cluster/relay_link.h"
#include "core/config/profile.h"
#include "core/model/host_stage.h"

namespace ringside {

// A Slurm job that this run uses. One that it asked for is given back when this is destroyed, or the relay is lost.
class Allocation {
public:
    explicit Allocation(std::unique_ptr<RelayLink> login) : m_login(std::move(login)) {}
    ~Allocation();
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;

    // Waits in the queue, and gives the job's nodes in Slurm's order.
    Result<Strings> acquire(const Profile& profile, const std::function<void(const Queued&)>& onQueue,
                            const std::stop_token& stop);
    // A shell on that node, with the CPUs and GPUs that the job has there.
    std::unique_ptr<Stream> shellOn(const std::string& node);
    [[nodiscard]] const std::string& job() const { return m_job; }

private:
    Status submit(const Profile& profile, const std::stop_token& stop);
    Status watchHolder(Milliseconds timeout);

    std::unique_ptr<RelayLink> m_login;
    std::unique_ptr<Stream> m_holder; // salloc
    Traffic m_holderSaid;
    Waker m_waker;
    std::string m_job;
};

} // namespace ringside
