#include "core/ingest/program_output.h"

#include "core/base/phrase.h"
#include "core/ingest/tables.h"

namespace ringside {
namespace {

constexpr std::size_t fewQuotes = 8;

std::string_view withoutHash(std::string_view text)
{
    return trim(text.substr(text.starts_with('#') ? 1 : 0));
}

// "Rank  0 Group  0 Pid 4100 on node01 device  0 [0000:1b:00] NVIDIA H100"
void readDevice(Scanner scanner, const LinePlace& place, JobFacts& job)
{
    const int rank = scanner.number().value_or(-1);
    const bool otherGroup = scanner.take("Group") && scanner.number() != 0;
    const std::int64_t pid = scanner.take("Pid") ? scanner.number<std::int64_t>().value_or(-1) : -1;
    if (!isRank(rank) || !scanner.take("on"))
        return;
    std::string_view host = scanner.word().substr(0, 255);
    if (!host.empty() && !isDigit(host.back() == '.' ? 'x' : host.front()))
        host = host.substr(0, host.find('.'));
    if (!scanner.take("device"))
        return;
    RankFacts& facts = job.ranks[rank];
    facts.rank = rank;
    facts.host = host;
    facts.device = scanner.number().value_or(-1);
    facts.busId = replaceAll(replaceAll(scanner.word().substr(0, 20), "[", ""), "]", "");
    facts.gpu = excerpt(scanner.rest());
    job.worldSize = std::max(job.worldSize, rank + 1);
    if (otherGroup)
        job.otherGroups.insert(rank);
    const std::string process = compose("%1:%2", host, pid);
    if (job.listedProcesses.size() < maxRanks)
        job.listedProcesses.insert(process);
    if (rank == 0 && job.firstRanks.size() < fewQuotes &&
        std::ranges::find(job.firstRanks, process, &Stated::value) == job.firstRanks.end())
        job.firstRanks.push_back(place.stating(process));
}

// "user@host:~$ ", "[user@host dir]# "
std::string_view hostOfPrompt(std::string_view text)
{
    const std::size_t sign = text.substr(0, 48).find('@');
    if (sign == std::string_view::npos || (!contains(text, "$ ") && !contains(text, "# ")))
        return {};
    if (text.substr(0, sign).find_first_of("=:'\"") != std::string_view::npos)
        return {};
    return text.substr(sign + 1, text.find_first_of(": .]$#", sign) - sign - 1).substr(0, 255);
}

} // namespace

bool isLaunchCommand(std::string_view text)
{
    Scanner scanner(text.substr(0, 400));
    if (!hostOfPrompt(text).empty() && !scanner.seek("$ "))
        scanner.seek("# ");
    std::string_view program = scanner.word();
    while (program == "$" || program == "+" || program == "#" || program == "sudo" ||
           (contains(program, "=") && program.starts_with("N")))
        program = scanner.word();
    program = program.substr(program.rfind('/') + 1);
    const bool launcher = has(std::array{"mpirun", "mpiexec", "mpirun_rsh", "mpiexec.hydra", "srun", "nvshmrun",
                                         "horovodrun", "torchrun", "ncu"},
                              program);
    return (launcher || program.ends_with("_perf")) && scanner.take("-");
}

bool isBanner(std::string_view text)
{
    text = withoutHash(text);
    return text.starts_with("nThread ") || text.starts_with("nccl-tests version") ||
           text.starts_with("Collective test starting") || (text.starts_with("OSU ") && contains(text, " Test"));
}

void ProgramOutputReader::readFooter(std::string_view text, const LinePlace& place, JobFacts& job)
{
    job.footersAdjacent = job.footersAdjacent || (!job.footers.empty() && m_rowsAtFooter == job.rows);
    m_rowsAtFooter = job.rows;
    job.concluded = true;
    if (job.footers.size() < fewQuotes)
        job.footers.push_back(place.quote());
    if (contains(text, "FAILED") && job.wrongRows.size() < fewQuotes)
        job.wrongRows.push_back(place.quote());
}

void ProgramOutputReader::readSmi(std::string_view text, const LinePlace& place, JobFacts& job) const
{
    Scanner scanner(text);
    if (scanner.seek("Driver Version:") && job.smi.size() < 4096) {
        job.smi.push_back({m_promptHost, place.stating(scanner.word()), "", {}});
        job.smi.back().cuda = scanner.seek("CUDA Version:") ? scanner.word() : "";
        return;
    }
    // "|  0  N/A  N/A  324064  C  python  77104MiB |"
    const Strings words =
        job.smi.empty() || !text.ends_with('|') || contains(text, "MiB /") ? Strings() : splitWords(text, " |");
    const auto kind = std::ranges::find_if(
        words, [](const std::string& word) { return word == "C" || word == "C+G" || word == "M+C"; });
    if (kind != words.end() && kind != words.begin() && words.back().ends_with("MiB") &&
        job.smi.back().tenants.size() < 64)
        job.smi.back().tenants.push_back({parseInteger(kind[-1]).value_or(0),
                                          Scanner(words.back()).number<std::int64_t>().value_or(0), place.quote()});
}

void ProgramOutputReader::read(std::string_view text, const LinePlace& place, JobFacts& job)
{
    Scanner scanner(withoutHash(text));
    if (text.starts_with('|')) {
        readSmi(text, place, job);
    } else if (scanner.take("Rank ")) {
        readDevice(scanner, place, job);
    } else if (scanner.take("nThread ")) {
        job.tool = "nccl";
        const int threads = std::clamp(scanner.number().value_or(1), 1, 1024);
        job.gpusPerProcess = threads * std::clamp(scanner.numberAfter("nGpus"), 1, 1024);
        job.largestAsked = scanner.seek("maxBytes") ? scanner.number<std::uint64_t>().value_or(0) : 0;
        if (job.banners.size() < fewQuotes)
            job.banners.push_back(place.quote());
    } else if (scanner.take("Out of bounds values")) {
        readFooter(text, place, job);
    } else if (scanner.take("Avg bus bandwidth") || scanner.take("Collective test concluded")) {
        job.concluded = true;
    } else if (scanner.take("Reducing maxBytes to")) {
        job.largestAsked = scanner.number<std::uint64_t>().value_or(0);
    } else if (scanner.take("mype:")) {
        job.tool = "nvshmem";
        if (scanner.number() == 0 && job.firstRanks.size() < fewQuotes)
            job.firstRanks.push_back(place.stating(scanner.seek("bus id:") ? scanner.word() : ""));
        else
            job.worldSize = std::max(job.worldSize, 2);
    } else if (const std::string_view host = hostOfPrompt(text); !host.empty()) {
        m_promptHost = host;
    }
    // After the footer, a name is the heading of the next table.
    if (job.collective.empty() && !text.starts_with('|') && (!job.concluded || contains(text, "concluded")))
        job.collective = collectiveMentionedIn(text);
}

} // namespace ringside
