#include "core/engine/session_cache.h"
#include "core/base/threads.h"

namespace ringside {
namespace {

// All that bears on how the ranks were started.
Profile withoutTheTest(const Job& job)
{
    Profile profile = selfContained(job);
    profile.name = profile.description = "";
    profile.sweep = {};
    profile.ranks.average = {};
    profile.limits.minBusGBps = profile.limits.maxLatencyUs = profile.limits.nicGbps = 0;
    profile.limits.failBelowBand = false;
    return profile;
}

} // namespace

bool SessionCache::suits(const Job& job)
{
    const Profile& profile = job.profile;
    return profile.tool.kind == Tool::Builtin && profile.tool.profiler == Profiler::None && !usesScheduler(profile);
}

SessionCache::KeptSession SessionCache::take(const Job& job)
{
    m_timer = {};
    m_holding = false;
    KeptSession kept = std::exchange(m_kept, {});
    return kept.session && withoutTheTest(job) == m_keptFor && kept.session->isWhole() ? std::move(kept)
                                                                                       : KeptSession();
}

void SessionCache::release()
{
    m_timer = {};
    m_kept = {};
    m_holding = false;
}

void SessionCache::keep(const Job& job, KeptSession kept)
{
    release();
    m_keptFor = withoutTheTest(job);
    m_kept = std::move(kept);
    m_holding = true;
    m_kept.session->rebind({[](const Event&) {}, [] { return true; }}, {});
    m_timer = startThread(
        [this](const std::stop_token& stop) {
            std::mutex unused;
            std::unique_lock lock(unused);
            std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(m_seconds),
                                                   [] { return false; });
            if (stop.stop_requested())
                return;
            m_kept = {};
            m_holding = false;
        },
        [this](const Error&) { m_holding = false; });
}

} // namespace ringside
