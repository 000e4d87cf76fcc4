#include "core/report/tickets.h"
#include "core/analyse/culprits.h"
#include "core/base/shell_words.h"
#include "core/config/commands.h"
#include "core/diagnose/causes.h"

namespace ringside {

namespace {

// The smallest test that shows the fault, with good hosts to be held against.
std::string commandThatReproduces(const RunState& run, const Profile& asRun, const Strings& good,
                                  const PartRecord& part)
{
    Profile profile = asRun;
    profile.name.clear();
    profile.sweep = {};
    profile.limits.minBusGBps = 0;
    const auto failedIn = [&](const char* test) {
        return part.figure(test) != nullptr && part.figure(test)->grade == Grade::Fail;
    };
    const bool inBurnIn = failedIn("burn_in_network") || failedIn("burn_in_gemm") || failedIn("burn_in_celsius");
    const bool tested = std::ranges::any_of(part.figures, [](const Figure& figure) {
        return figure.grade == Grade::Fail && figure.test != "nvlinks" && figure.test != "remapped_rows";
    });
    profile.task = inBurnIn                     ? TaskKind::Accept
                   : !tested                    ? TaskKind::Check
                   : part.kind == PartKind::Gpu ? TaskKind::Run
                                                : TaskKind::Isolate;
    profile.gpu.burnInSeconds = inBurnIn ? profile.gpu.burnInSeconds : 0;
    profile.limits.failBelowBand &=
        profile.task == TaskKind::Isolate && (profile.limits.nicGbps > 0 || run.backend == "nccl");
    if (part.kind != PartKind::Host)
        profile.ranks = {part.kind == PartKind::Gpu ? BackendKind::Gpu : BackendKind::Rdma};
    Strings hosts{part.host};
    const std::size_t others = part.kind == PartKind::Gpu || profile.task == TaskKind::Check ? 1 : 3;
    hosts.insert(hosts.end(), good.begin(), good.begin() + static_cast<std::ptrdiff_t>(std::min(good.size(), others)));
    profile.hosts = hostsAsInRun(run, hosts);
    if (profile.usesKubernetes() && !profile.scheduler.job.empty())
        profile.kubernetes.like = Identifying(profile.scheduler.job);
    profile.kubernetes.nodeSelector.clear();
    profile.scheduler.job.clear();
    profile.scheduler.nodes = 0;
    const std::string task = nameOf(std::exchange(profile.task, TaskKind::Run));
    return compose("ringside %1%2", task, ringsideCommand(profile).substr(std::string_view("ringside run").size()));
}

std::string ticketText(const RunState& run, const PartRecord& host, const PartRecord& part, const std::string& command)
{
    std::string text;
    const auto line = [&](const Phrase& label, Strings values) {
        std::erase(values, "");
        text += values.empty() ? "" : compose("%1: %2\n", label.local(), printable(join(values, ", ")));
    };
    const auto labelled = [](const Phrase& label, const std::string& value) {
        return value.empty() ? "" : label.local() + " " + value;
    };
    line(phrase("Host"), {host.host, host.identity.model, labelled(phrase("serial"), host.identity.serial)});
    if (part.kind != PartKind::Host) {
        line(phrase("Part"), {part.part, part.description, labelled(phrase("PCI"), part.busId),
                              part.identity.socket == 0 ? "" : localText("socket %1", part.identity.socket)});
        line(phrase("Serial"),
             {part.identity.serial.empty() ? localText("could not be read") : std::string(part.identity.serial)});
        line(part.kind == PartKind::Gpu ? phrase("UUID") : phrase("GUID"), {part.identity.id});
        line(phrase("Part number"), {part.identity.model});
        line(phrase("Firmware"), {part.identity.firmware});
    }
    line(phrase("Software"), {host.description});
    line(phrase("Tested"), {formatUtcTime(run.start.unixSeconds), host.retest.local()});
    line(phrase("Fault"), {part.detail.local()});
    for (const FigureKind& kind : figureKinds())
        if (const Figure* figure = part.figure(kind.test);
            figure != nullptr && figure->grade >= Grade::Warn && figure->value)
            line(phrase(kind.title), {std::string(trim(formatFigure(kind, *figure->value) + " " + kind.unit)),
                                      figure->limit ? localText("limit %1", formatFigure(kind, *figure->limit)) : ""});
    for (const Evidence& evidence : std::span(part.evidence).first(std::min<std::size_t>(part.evidence.size(), 4)))
        line(phrase("Evidence"), {compose("%1: %2", evidence.source, excerpt(evidence.text, 240))});
    if (part.countersBefore)
        line(phrase("Error counters"), {localText("before: %1; after: %2", describeCounters(part.countersBefore),
                                                  describeCounters(part.countersAfter))});
    line(phrase("Action"), {part.action.local()});
    line(phrase("To reproduce"), {command});
    return text;
}

} // namespace

std::string describeCounters(const std::optional<ErrorCounters>& counters)
{
    Strings parts;
    for (const auto& [name, count] : counters.value_or(ErrorCounters()))
        parts.push_back(compose("%1=%2", name, count));
    return !counters ? localText("not read") : parts.empty() ? localText("none") : join(parts, " ");
}

std::vector<Ticket> ticketsOf(const RunState& run, const std::vector<PartRecord>& parts)
{
    const Profile profile = run.profile();
    const Strings good = goodHosts(run);
    std::vector<Ticket> tickets;
    for (auto host = parts.begin(); host != parts.end();) {
        const auto end =
            std::find_if(host + 1, parts.end(), [](const PartRecord& part) { return part.kind == PartKind::Host; });
        const bool partFails =
            std::any_of(host + 1, end, [](const PartRecord& part) { return part.grade == Grade::Fail; });
        for (const PartRecord& part : std::span(host, end))
            if (part.grade == Grade::Fail && (part.kind != PartKind::Host || !partFails))
                tickets.push_back({phrase("Ticket for %1: %2", part.name(),
                                          part.cause.empty() ? phrase("fail") : phrase(titleOf(part.cause))),
                                   ticketText(run, *host, part, commandThatReproduces(run, profile, good, part))});
        host = end;
    }
    return tickets;
}

Strings drainCommands(const RunState& run, const std::vector<PartRecord>& parts)
{
    std::map<std::string, Strings> reasons;
    for (const PartRecord& part : parts)
        if (part.grade == Grade::Fail && (part.kind != PartKind::Host || reasons[part.host].empty()))
            reasons[part.host].push_back(part.kind == PartKind::Host ? std::string(part.cause) : part.part);
    Strings slurm;
    Strings kubernetes;
    for (const HostState& host : run.hosts) {
        if (!reasons.contains(host.name))
            continue;
        // A scheduler knows a node by its name, and not by an address or a port.
        const bool plain =
            !contains(host.name, ":") && !std::ranges::all_of(host.name, [](char c) { return isDigit(c) || c == '.'; });
        const std::string node = plain || !host.facts ? host.name : host.facts->hostName;
        slurm.push_back(shellJoin({"scontrol", "update", "NodeName=" + node, "State=DRAIN",
                                   "Reason=ringside: " + join(reasons[host.name], " ")}));
        kubernetes.push_back(shellJoin({"kubectl", "drain", "--ignore-daemonsets", "--", node}));
    }
    const std::string transport = run.profile().access.transport;
    if (transport != "slurm")
        slurm.insert(slurm.end(), kubernetes.begin(), kubernetes.end());
    return transport.starts_with("kube") ? kubernetes : slurm;
}

} // namespace ringside
