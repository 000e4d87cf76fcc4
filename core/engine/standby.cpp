#include "core/engine/standby.h"

namespace ringside {
namespace {

// All that bears on how the ranks were started.
Profile withoutTheTest(const Job& job)
{
    Profile profile = selfContained(job);
    profile.name = profile.description = "";
    profile.sweep = {};
    profile.average = {};
    profile.minBusGBps = profile.maxLatencyUs = profile.nicGbps = 0;
    profile.failBelowBand = false;
    return profile;
}

} // namespace

bool Standby::suits(const Job& job)
{
    const Profile& profile = job.profile;
    return profile.task == Task::Run && profile.tool == Tool::Builtin && profile.profiler == Profiler::None &&
           !profile.usesSlurm();
}

Standby::Crew Standby::take(const Job& job)
{
    m_timer = {};
    m_holding = false;
    Crew crew = std::exchange(m_crew, {});
    return crew.session && withoutTheTest(job) == m_keptFor && crew.session->isWhole() ? std::move(crew) : Crew();
}

void Standby::release()
{
    m_timer = {};
    m_crew = {};
    m_holding = false;
}

void Standby::keep(const Job& job, Crew crew)
{
    release();
    m_keptFor = withoutTheTest(job);
    m_crew = std::move(crew);
    m_holding = true;
    m_crew.session->rebind({[](const Event&) {}, [] { return true; }}, {});
    m_timer = std::jthread([this](const std::stop_token& stop) {
        std::mutex unused;
        std::unique_lock lock(unused);
        std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(m_seconds),
                                               [] { return false; });
        if (stop.stop_requested())
            return;
        m_crew = {};
        m_holding = false;
    });
}

} // namespace ringside
