#include "core/cluster/pod_watch.h"

#include "core/kubernetes/pods.h"

#include <thread>

namespace ringside {

Result<Json> PodWatch::look(const std::string& pod, const std::stop_token& stop, double seconds)
{
    const std::scoped_lock lock(m_lock);
    if (secondsSince(m_podsRead) > (m_pods ? 1 : 5)) {
        const auto items = m_kubectl.items({"pods", "--selector=" + m_selector}, stop, seconds);
        std::map<std::string, Json> pods;
        for (const Json& item : items.valueOr({}))
            pods[objectName(item)] = item;
        m_pods = items ? decltype(m_pods)(std::move(pods)) : items.error();
        m_podsRead = Clock::now();
    }
    if (!m_pods)
        return m_pods.error();
    return m_pods->contains(pod) ? m_pods->at(pod) : Json();
}

// A volume, network or device that fails shows only as an event.
std::string PodWatch::warningAbout(const std::string& pod, const std::stop_token& stop)
{
    const std::scoped_lock lock(m_lock);
    if (secondsSince(m_warningsRead) > 10) {
        m_warnings.clear();
        for (const Json& event :
             m_kubectl.items({"events", "--field-selector=involvedObject.kind=Pod", "--sort-by=.lastTimestamp"}, stop)
                 .valueOr({}))
            m_warnings[textAt(event, {"involvedObject", "name"})] =
                textAt(event, {"type"}) == "Warning" && textAt(event, {"reason"}) != "FailedScheduling"
                    ? textAt(event, {"message"})
                    : "";
        m_warningsRead = Clock::now();
    }
    return printable(excerpt(m_warnings[pod], 400));
}

Status PodWatch::awaitRunning(const std::string& pod, double waitSeconds, Attempt& attempt)
{
    constexpr double pullSeconds = 1800;
    constexpr double retrySeconds = 90; // claims and networks often fail a few times before they work
    auto answered = Clock::now();
    for (const auto start = Clock::now();; std::this_thread::sleep_for(Milliseconds(100))) {
        const auto state = look(pod, attempt.stop(), 60);
        if (attempt.stop().stop_requested())
            return fail("cancelled");
        if (!state && secondsSince(answered) > attempt.stepSeconds())
            return attempt.blame("kubernetes-refused", state.error());
        if (!state)
            continue;
        answered = Clock::now();
        if (const auto trouble = troubleOfPod(pod, *state))
            return attempt.blame(trouble->cause, {trouble->problem});
        const bool placed = !textAt(*state, {"spec", "nodeName"}).empty();
        if (containerRuns(*state))
            return success;
        attempt.enter(placed ? HostStage::Creating : HostStage::Pending);
        const double waited = secondsSince(start);
        if (!placed && waited > waitSeconds)
            return attempt.blame("pod-pending", fail("pod %1 is still pending after %2: %3", pod,
                                                     formatDuration(waitSeconds), whyPodWaits(*state)));
        if (const std::string warning = waited > waitSeconds + retrySeconds ? warningAbout(pod, attempt.stop()) : "";
            !warning.empty())
            return attempt.blame("pod-not-started", fail("pod %1 cannot start: %2", pod, warning));
        if (waited > waitSeconds + pullSeconds)
            return attempt.blame("pod-not-started",
                                 fail("pod %1 has not started after %2", pod, formatDuration(waited)));
    }
}

std::optional<HostTrouble> PodWatch::troubleOf(const std::string& pod, bool lost)
{
    constexpr double reportSeconds = 6; // in which a kubelet reports a container's end
    std::unique_lock lock(m_lock);
    // Hosts that are lost together share one wait.
    const auto since = m_firstLoss = lost && secondsSince(m_firstLoss) > 5 * reportSeconds ? Clock::now() : m_firstLoss;
    lock.unlock();
    for (;; std::this_thread::sleep_for(Milliseconds(100))) {
        const auto state = look(pod, {}, reportSeconds);
        if (!state)
            return std::nullopt;
        if (auto trouble = troubleOfPod(pod, *state))
            return trouble;
        if (textAt(*state, {"spec", "nodeName"}).empty())
            return {{"pod-pending", phrase("pod %1 is pending: %2", pod, whyPodWaits(*state))}};
        if (!containerRuns(*state))
            return {{"pod-not-started", phrase("pod %1 has not started yet", pod)}};
        if (!lost || secondsSince(since) > reportSeconds)
            return std::nullopt;
    }
}

} // namespace ringside
