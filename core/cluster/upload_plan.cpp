#include "core/cluster/upload_plan.h"

namespace ringside {
namespace {

constexpr double secondLeadSeconds = 10; // the first host may be the one with the bad link
constexpr int mostFailedLeads = 2;       // a fault that all hosts share must not be met one host at a time
constexpr std::size_t hostsPerOffer = 64;
constexpr double nextLoginSeconds = 0.2; // a host may be queuing for the turn of the one that has just left
constexpr double unusedOfferSeconds = 5; // a dead host keeps nobody for longer

} // namespace

UploadPlan::Place::Place(UploadPlan& plan) : m_plan(plan)
{
    const std::scoped_lock lock(plan.m_lock);
    m_entry = plan.m_places.insert(plan.m_places.end(), this);
}

UploadPlan::Place::~Place()
{
    const std::scoped_lock lock(m_plan.m_lock);
    m_plan.m_failedLeads += m_step == Step::Leading && m_willOffer ? 1 : 0;
    m_plan.m_lastLeft = Clock::now();
    m_plan.m_places.erase(m_entry);
}

std::vector<UploadPlan::Place*> UploadPlan::Place::othersAt(Step step) const
{
    std::vector<Place*> found;
    for (Place* other : m_plan.m_places)
        if (other != this && other->m_step == step && (step == Step::Arriving || other->m_machine == m_machine))
            found.push_back(other);
    return found;
}

std::optional<UploadPlan::Supply> UploadPlan::Place::supply(const std::string& machine)
{
    const std::scoped_lock lock(m_plan.m_lock);
    m_machine = machine;
    m_step = Step::Waiting;
    if (const std::vector<Place*> sources = othersAt(Step::Offering); !sources.empty()) {
        m_step = Step::Fetching;
        m_plan.m_lastFetch = Clock::now();
        m_willOffer = ++m_plan.m_fetches % hostsPerOffer == 2 && m_plan.m_places.size() > hostsPerOffer;
        return Supply{m_willOffer, sources[m_plan.m_fetches % sources.size()]->m_endpoints};
    }
    if (m_plan.m_failedLeads >= mostFailedLeads) {
        m_step = Step::Done;
        return Supply();
    }
    const std::vector<Place*> leaders = othersAt(Step::Leading);
    if (leaders.size() > 1 || (leaders.size() == 1 && secondsSince(leaders.front()->m_since) < secondLeadSeconds))
        return std::nullopt;
    m_step = Step::Leading;
    m_since = Clock::now();
    m_willOffer = !othersAt(Step::Arriving).empty() || !othersAt(Step::Waiting).empty();
    return Supply{m_willOffer, {}};
}

void UploadPlan::Place::noteOffer(Strings endpoints)
{
    const std::scoped_lock lock(m_plan.m_lock);
    m_step = Step::Offering;
    m_endpoints = std::move(endpoints);
    m_since = Clock::now();
}

bool UploadPlan::Place::endOffer()
{
    const std::scoped_lock lock(m_plan.m_lock);
    if (m_step != Step::Offering || !othersAt(Step::Waiting).empty())
        return false;
    const bool needed = !othersAt(Step::Arriving).empty() || secondsSince(m_plan.m_lastLeft) < nextLoginSeconds;
    const double unused = secondsSince(std::max(m_since, m_plan.m_lastFetch));
    // One that is still fetching may have to try each of the addresses in turn.
    if (!othersAt(Step::Fetching).empty() ? unused < 4 * unusedOfferSeconds : needed && unused < unusedOfferSeconds)
        return false;
    m_step = Step::Done;
    return true;
}

} // namespace ringside
