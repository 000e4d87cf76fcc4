#include "core/cluster/kubectl.h"

#include "core/kubernetes/objects.h"

namespace ringside {
namespace {

Result<Traffic> awaitKubectl(Stream& program, Traffic traffic, const std::stop_token& stop, double seconds)
{
    const Waker unrung;
    bool closed = false;
    for (const auto start = Clock::now(); program.pump(traffic, true, unrung, Milliseconds(closed ? 50 : 1));) {
        if (traffic.outgoing.empty() && !std::exchange(closed, true))
            program.closeInput();
        if (stop.stop_requested())
            return fail("cancelled");
        if (secondsSince(start) > seconds)
            return fail("kubectl gave no answer for %1", formatDuration(seconds));
        if (traffic.incoming.size() > gibibyte)
            return fail("kubectl printed more than %1", formatBytes(gibibyte));
    }
    program.pump(traffic, true, unrung, {}); // its last words
    return traffic;
}

} // namespace

std::string complaintOf(const std::string& errors, const std::string& about)
{
    std::string last;
    for (const std::string& line : splitWords(errors, "\n"))
        if (!line.starts_with("Warning:") && !line.starts_with("* ") &&
            (last.empty() || !contains(last, about) || contains(line, about)))
            last = line;
        else if (line.starts_with("* ")) // the fields of an invalid object
            last += line.substr(1);
    return printable(excerpt(replaceAll(last, "error when creating \"STDIN\": ", ""), 600));
}

Strings Kubectl::command(const Strings& words) const
{
    Strings line{"kubectl"};
    if (!context.empty())
        line.push_back("--context=" + context);
    if (!space.empty())
        line.push_back("--namespace=" + space);
    line.insert(line.end(), words.begin(), words.end());
    return line;
}

Result<Traffic> Kubectl::run(const Strings& words, const std::stop_token& stop, const std::string& input,
                             double seconds) const
{
    return awaitKubectl(*RS_TRY(startLocalProgram(command(words))), {input, {}, {}}, stop, seconds);
}

Result<std::string> Kubectl::output(const Strings& words, const std::stop_token& stop, const std::string& input,
                                    double seconds) const
{
    const Traffic said = RS_TRY(run(words, stop, input, seconds));
    if (said.incoming.empty() && !complaintOf(said.errors).empty())
        return fail("%1", complaintOf(said.errors));
    return said.incoming;
}

Result<Json> Kubectl::items(Strings words, const std::stop_token& stop, double seconds) const
{
    words.insert(words.begin(), {"get", "--output=json"});
    const Traffic said = RS_TRY(run(words, stop, {}, seconds));
    Json list = Json::parse(said.incoming, nullptr, false);
    // It prints an empty list after an error too.
    const std::string complaint = complaintOf(said.errors);
    if (!valueAt(list, {"items"}).is_array() || (list["items"].empty() && containsIgnoringCase(complaint, "error")) ||
        (list["items"].empty() && containsIgnoringCase(complaint, "connect")))
        return complaint.empty() ? fail("kubectl printed no list") : fail("%1", complaint);
    return std::move(list["items"]);
}

Result<Strings> Kubectl::missingRights(const std::vector<Strings>& rights, const std::stop_token& stop) const
{
    std::vector<std::unique_ptr<Stream>> questions;
    for (Strings words : rights) {
        words.insert(words.begin(), {"auth", "can-i"});
        questions.push_back(RS_TRY(startLocalProgram(command(words))));
    }
    Strings missing;
    for (std::size_t i = 0; i < rights.size(); ++i) {
        const Traffic said = RS_TRY(awaitKubectl(*questions[i], {}, stop, 60));
        if (said.incoming.starts_with("no"))
            missing.push_back(replaceAll(join(rights[i], " "), " --subresource=", "/"));
        else if (!said.incoming.starts_with("yes"))
            return fail("%1", complaintOf(said.errors));
    }
    return missing;
}

void Kubectl::pinContext(const std::stop_token& stop)
{
    // Inside a pod there is no context, and nothing to pin.
    const Json config =
        Json::parse(output({"config", "view", "--minify", "--output=json"}, stop).valueOr(""), nullptr, false);
    for (const Json& entry : valueAt(config, {"contexts"})) {
        context = textAt(entry, {"name"});
        space = space.empty() ? textAt(entry, {"context", "namespace"}) : space;
        space = space.empty() ? "default" : space;
    }
}

} // namespace ringside
