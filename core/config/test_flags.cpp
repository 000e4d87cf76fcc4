#include "core/config/test_flags.h"

#include "core/config/settings.h"

#include <algorithm>

namespace ringside {

const std::vector<TestFlag>& otherTestFlags()
{
    static const std::vector<TestFlag> flags{{"-g", "--ngpus", "Ranks on each host, each a process of its own"},
                                             {"-t", "--nthreads", "Multiplies -g"},
                                             {"-T", "--timeout", "The same as --stall-timeout, when above 0"},
                                             {"-x", "--cta_policy", "Sets NCCL_CTA_POLICY; so does -x with a number"},
                                             {"-z", "--blocking", "Only 0"},
                                             {"-y", "--stream_null", "Only 0"},
                                             {"-C", "--report_cputime", "Only 0"},
                                             {"-u", "--unalign", "Only 0"},
                                             {"-D", "--device_implementation", "Only 0"},
                                             {"-K", "--per_iter_skip", "Only 0"},
                                             {"-J", "--output_file", "Refused; use --json"},
                                             {"-p", "--parallel_init", "No effect"},
                                             {"-V", "--device_cta_count", "No effect"},
                                             {"-S", "--report_timestamps", "No effect"},
                                             {"-M", "--memory", "No effect"}};
    return flags;
}

const TestFlag* findTestFlag(std::string_view flag)
{
    const auto found = std::ranges::find_if(
        otherTestFlags(), [&](const TestFlag& one) { return one.letter == flag || one.word == flag; });
    return found != otherTestFlags().end() ? &*found : nullptr;
}

Status TestFlags::apply(Profile& profile, const std::string& flag, const std::string& value)
{
    const std::string& letter = findTestFlag(flag)->letter;
    const std::int64_t number = parseInteger(value).value_or(-1);
    if (letter == "-J") {
        refusals.push_back(phrase("%1 %2 is not supported: --json prints the results as JSON", flag, excerpt(value)));
    } else if (number < (letter == "-g" || letter == "-t" ? 1 : 0) || number > 1000000) {
        return fail("%1: '%2' is not a number that it takes", flag, excerpt(value));
    } else if (letter == "-g" || letter == "-t") {
        gpusPerProcess = static_cast<int>(std::min<std::int64_t>(std::max(gpusPerProcess, 1) * number, 256));
    } else if (letter == "-x") {
        notes.push_back(phrase("%1 %2 became NCCL_CTA_POLICY=%2", flag, value));
        return setVariable(profile.variables, "NCCL_CTA_POLICY", value);
    } else if (number == 0) {
        return success;
    } else if (letter == "-T") {
        return findSetting("stall_timeout")->set(profile, value);
    } else if (contains("-p-V-S-M", letter)) {
        notes.push_back(phrase("%1 %2 was left out: it does not change the results", flag, value));
    } else {
        refusals.push_back(
            phrase("%1 %2 is not supported by Ringside's own test; --tool nccl-tests --tool-args '%1 %2' runs it", flag,
                   value));
    }
    return success;
}

} // namespace ringside
