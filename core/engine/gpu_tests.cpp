#include "core/engine/gpu_tests.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/gates.h"
#include "core/engine/preflight.h"

namespace ringside {

namespace {

// Of two tries, the faster counts, and a wrong value in either.
void keepBetter(GpusTested& first, const GpusTested& second)
{
    for (const GpuResult& again : second.results)
        for (GpuResult& result : first.results)
            if (std::tie(result.test, result.gpu, result.peer) == std::tie(again.test, again.gpu, again.peer) &&
                result.value)
                std::tie(result.value, result.wrong) =
                    std::pair(std::max(result.value, again.value), result.wrong + again.wrong);
}

std::vector<TestedHost> testInTurns(const JobHosts& target)
{
    std::vector<TestedHost> tested;
    for (const HostIndexes& turn : turnsOnGpus(target))
        std::ranges::move(RunningGpuTests(target, turn, true, target.job.profile.gpu.gemmSeconds).finish(),
                          std::back_inserter(tested));
    return tested;
}

} // namespace

RunningGpuTests::RunningGpuTests(const JobHosts& target, HostIndexes hosts, bool copies, double gemmSeconds)
    : m_target{target.session, target.job, std::move(hosts)},
      m_serial(static_cast<std::uint64_t>(parseInteger(randomHex(6), 16).value_or(0))),
      m_lastTest(gemmSeconds > 0 ? GpuTest::Gemm : GpuTest::Memory)
{
    m_checked = scopeOf(m_target, true).hosts;
    for (std::size_t i = 0; i < m_checked.size(); ++i) {
        const std::size_t host = m_target.included[i];
        TestGpus order{m_target.variablesToSet(host),  m_serial, {}, copies, gemmSeconds,
                       target.job.profile.gpu.gemmSize};
        const Node node = m_checked[i].node();
        for (const NodeGpu& gpu : node.gpus())
            order.gpus[gpu.facts.busId] = gpu.number;
        m_target.session.ask<GpusTested, Died>(host, order);
    }
}

RunningGpuTests::~RunningGpuTests()
{
    for (const std::size_t host : m_target.included)
        m_target.session.send(host, Kill{Service::GpuTests});
}

const GpusTested* RunningGpuTests::latestOf(std::size_t host) const
{
    const auto* reply = m_target.session.replyOf<GpusTested>(host);
    return reply != nullptr && reply->serial == m_serial ? reply : nullptr;
}

std::vector<TestedHost> RunningGpuTests::finish()
{
    Session& session = m_target.session;
    const auto patienceFor = [&](std::size_t i) {
        return 2 * m_target.job.profile.monitor.stallSeconds +
               driverSecondsPerGpu * static_cast<double>(m_checked[i].facts.gpus.size());
    };
    std::vector<std::pair<int, Clock::time_point>> beats(m_checked.size(), {0, Clock::now()});
    const auto isOver = [&](std::size_t i) {
        const GpusTested* tested = latestOf(m_target.included[i]);
        if (tested != nullptr && std::exchange(beats[i].first, tested->beat) != tested->beat)
            beats[i].second = Clock::now();
        return m_target[m_target.included[i]].lost || session.deathOf(m_target.included[i], Service::GpuTests) ||
               secondsSince(std::max(beats[i].second, session.resumedAt())) > patienceFor(i) ||
               (tested != nullptr &&
                (tested->finished || std::ranges::any_of(tested->quietSeconds, [&](const auto& gpu) {
                     return gpu.second > patienceFor(i);
                 })));
    };
    for (std::size_t over = 0; over < m_checked.size() && !session.cancelled();) {
        session.turn();
        over = 0;
        for (std::size_t i = 0; i < m_checked.size(); ++i)
            over += isOver(i) ? 1 : 0;
    }
    std::vector<TestedHost> hosts;
    for (std::size_t i = 0; i < m_checked.size(); ++i) {
        const GpusTested* latest = latestOf(m_target.included[i]);
        if (m_target[m_target.included[i]].lost)
            continue;
        GpusTested& tested =
            hosts.emplace_back(TestedHost{m_checked[i], latest != nullptr ? *latest : GpusTested()}).tested;
        const Node node = m_checked[i].node();
        const bool hung =
            std::ranges::any_of(tested.quietSeconds, [&](const auto& gpu) { return gpu.second > patienceFor(i); });
        const auto death = session.deathOf(m_target.included[i], Service::GpuTests);
        for (const NodeGpu& gpu : tested.finished ? std::vector<NodeGpu>() : node.gpus()) {
            const bool own = tested.quietSeconds[gpu.facts.busId] > patienceFor(i);
            std::erase_if(tested.results, [&](const GpuResult& result) {
                return result.gpu == gpu.number && result.test == m_lastTest && result.wrong == 0;
            });
            tested.results.push_back({.test = m_lastTest,
                                      .gpu = gpu.number,
                                      .problem = own     ? "its work never ended"
                                                 : hung  ? "another GPU of the host hung"
                                                 : death ? "the test ended with " + *death
                                                         : "the test hung",
                                      .skipped = hung && !own});
        }
    }
    return hosts;
}

std::vector<HostIndexes> turnsOnGpus(const JobHosts& target)
{
    std::vector<HostIndexes> turns;
    std::map<std::string, std::size_t> nextTurn;
    for (const std::size_t host : target.included) {
        const std::vector<GpuHealth> gpus = target[host].facts.value().health.value_or(HostHealth()).gpus;
        std::size_t turn = 0;
        for (const GpuHealth& gpu : gpus)
            turn = std::max(turn, gpu.identity.id.empty() ? 0 : nextTurn[gpu.identity.id]);
        for (const GpuHealth& gpu : gpus)
            nextTurn[gpu.identity.id] = turn + 1;
        turns.resize(std::max(turns.size(), turn + 1));
        turns[turn].push_back(host);
    }
    return turns;
}

void recordGpuVerdicts(const JobHosts& target, GpuVerdicts verdicts, Concluded& result)
{
    target.session.record(FiguresMeasured{verdicts.figures});
    std::map<std::string, Strings> skipped;
    std::set<std::string> measured;
    for (const Figure& figure : verdicts.figures) {
        const bool timed = enumFromName<GpuTest>(figure.test) || figure.test == "burn_in_gemm";
        if (timed && figure.value)
            measured.insert(partName(figure.host, figure.part));
        else if (figure.test == "gemm_bf16" && figure.grade == Grade::Unknown && target.job.profile.gpu.gemmSeconds > 0)
            addOnce(skipped[figure.detail.text()], figure.host);
    }
    if (const auto error = std::ranges::find(verdicts.findings, Severity::Error, &Finding::severity);
        error != verdicts.findings.end()) {
        failGate(result, gate::gpus, *error);
        verdicts.findings.erase(error);
    } else if (!verdicts.busy.empty()) {
        leaveGateUnjudged(
            result, gate::gpus,
            phrase("These were slow while another process used them: %1.", excerpt(join(verdicts.busy, ", "), 300)));
    } else if (!measured.empty()) {
        passGate(result, gate::gpus, phrase("GPUs that met their limits: %1.", measured.size()));
    }
    append(result.findings, std::move(verdicts.findings));
    for (const auto& [why, hosts] : skipped)
        result.findings.push_back(
            makeFinding("test-skipped", phrase("The GEMM did not run on %1: %2.", listNames(hosts), why), {}));
}

void testGpus(const JobHosts& target, Concluded& result)
{
    std::vector<TestedHost> tested = testInTurns(target);
    // One slow reading is no ground for returning a GPU.
    JobHosts slow = target;
    Strings suspects;
    for (const Finding& finding : judgeGpus(tested, target.job.profile).findings)
        if (finding.cause == "gpu-falls-short" && finding.severity == Severity::Error)
            suspects.insert(suspects.end(), finding.hosts.begin(), finding.hosts.end());
    std::erase_if(slow.included, [&](std::size_t host) { return !has(suspects, target[host].label); });
    for (const TestedHost& again : testInTurns(slow))
        keepBetter(
            std::ranges::find(tested, again.host.name, [](const TestedHost& one) { return one.host.name; })->tested,
            again.tested);
    if (!target.session.cancelled())
        recordGpuVerdicts(target, judgeGpus(tested, target.job.profile), result);
}

void readAllCounters(const JobHosts& target)
{
    constexpr double patienceSeconds = 10;
    HostIndexes asked;
    for (const std::size_t host : target.included) {
        const HostFacts facts = target[host].facts.value_or(HostFacts());
        Meters meters;
        for (std::size_t gpu = 0; gpu < facts.gpus.size(); ++gpu)
            meters.gpus[facts.gpus[gpu].busId] = static_cast<int>(gpu);
        for (const HcaFacts& port : facts.hcas)
            meters.ports.push_back(compose("%1:%2", port.name, port.port));
        if (!meters.gpus.empty() || !meters.ports.empty())
            target.session.ask<Reading>(asked.emplace_back(host), Watch{meters, patienceSeconds});
    }
    target.session.awaitReplies<Reading>(asked, patienceSeconds);
    for (const std::size_t host : asked)
        target.session.send(host, Kill{Service::Meters});
}

} // namespace ringside
