#include "core/ingest/plain_data.h"
#include "core/report/html_report.h"
#include "core/tasks/importer.h"
#include "tests/fuzz/mutation.h"
#include "tests/unit/dumped_job.h"
#include "tests/unit/log_lines.h"

namespace ringside::test {
namespace {

constexpr const char* done = "completed";
constexpr const char* queued = "scheduled";

DumpedJob afterThreeSteps(int size)
{
    DumpedJob job(size);
    for (int step = 0; step < 3; ++step)
        job.all(0, done);
    return job;
}

// Pairs 1 to 3, and across them the groups 4 and 5. Rank 3 never comes to its pair.
DumpedJob gridWithoutRank3()
{
    DumpedJob job = afterThreeSteps(6);
    job.groups.insert({{1, {0, 1}}, {2, {2, 3}}, {3, {4, 5}}, {4, {0, 2, 4}}, {5, {1, 3, 5}}});
    job.all(1, done);
    job.all(3, done);
    job.all(2, queued, {3});
    job.all(4, queued, {2});
    job.all(5, queued, {3});
    return job;
}

TEST(Dumps, WaitsAreFollowedAcrossGroups)
{
    auto files = gridWithoutRank3().files();
    files["job.log"] = initialised("a", 2, 6) + initialised("b", 3, 6);
    const Diagnosis diagnosis = explainFiles(files);
    EXPECT_EQ(blameIn(files), "rank-absent 3");
    EXPECT_THAT(diagnosis.findings[0].hosts, ElementsAre("b"));
    EXPECT_THAT(diagnosis.findings[0].summary.text(),
                HasSubstr("all_reduce 3 of the group default, from step (t.py:7)"));
    ASSERT_EQ(diagnosis.traced.chain.size(), 4U);
    EXPECT_THAT(diagnosis.traced.chain.back().ranks, ElementsAre(0, 4));
    EXPECT_THAT(diagnosis.traced.chain.back().awaited, ElementsAre(2));
    EXPECT_THAT(diagnosis.traced.rows.at(0).ranks, ElementsAre(3));
}

TEST(Dumps, AVictimsMissingDumpAndWrappedBuffersChangeNothing)
{
    DumpedJob job = gridWithoutRank3();
    EXPECT_EQ(blameIn(job.files({4})), "rank-absent 3");
    for (const std::size_t rank : {0U, 3U, 5U})
        job.entries[rank].erase(job.entries[rank].begin(), job.entries[rank].begin() + 2);
    EXPECT_EQ(blameIn(job.files()), "rank-absent 3");
}

TEST(Dumps, APipelinesFinishedBatchesAreNoWaits)
{
    DumpedJob job = afterThreeSteps(4);
    for (int rank = 0; rank < 4; ++rank) {
        job.add(rank, 0, compose("send %1->%2", rank, (rank + 1) % 4), queued);
        job.batching = true;
        job.add(rank, 0, compose("recv %1<-%2", rank, (rank + 3) % 4), queued);
        job.add(rank, 0, "coalesced", done);
        job.batching = false;
    }
    EXPECT_EQ(blameIn(job.files()), "none");
    job.add(0, 0, "all_reduce", queued);
    job.add(2, 0, "recv 2<-1", queued);
    job.add(3, 0, "recv 3<-2", queued);
    EXPECT_EQ(blameIn(job.files()), "rank-absent 1");
}

TEST(Dumps, AStuckGpuIsToldFromTheNetwork)
{
    DumpedJob network = afterThreeSteps(4);
    network.all(0, queued);
    EXPECT_EQ(blameIn(network.files()), "stalled-transfer");

    DumpedJob timed = afterThreeSteps(4);
    timed.all(0, "started", {1});
    timed.add(1, 0, "all_reduce", queued);
    timed.entries[1][0]["duration_ms"] = 1.5;
    EXPECT_EQ(blameIn(timed.files()), "rank-stuck 1");

    DumpedJob failed = afterThreeSteps(4);
    failed.all(0, done, {2});
    failed.add(2, 0, "all_reduce", queued);
    failed.all(0, queued);
    EXPECT_EQ(blameIn(failed.files()), "rank-stuck 2");
}

TEST(Dumps, TheMinorityWhoseCallDiffersIsNamedEvenWhenItIsTheFirst)
{
    for (const auto& [name, elements] : {std::pair("broadcast", 1024), {"all_reduce", 1000}}) {
        DumpedJob job = afterThreeSteps(4);
        job.add(0, 0, name, queued, elements);
        job.all(0, queued, {0});
        EXPECT_EQ(blameIn(job.files()), "collective-mismatch 0") << name;
    }
    DumpedJob tie = afterThreeSteps(2);
    tie.add(0, 0, "all_reduce", queued);
    tie.add(1, 0, "broadcast", queued);
    EXPECT_EQ(blameIn(tie.files()), "collective-mismatch");

    DumpedJob uneven = afterThreeSteps(3);
    for (int rank = 0; rank < 3; ++rank)
        uneven.add(rank, 0, "all_to_all", done, 100 * rank);
    EXPECT_EQ(blameIn(uneven.files()), "none");
}

TEST(Dumps, CallsInAnotherOrderAreADeadlock)
{
    DumpedJob job = afterThreeSteps(4);
    job.groups[1] = job.groups[0];
    job.all(0, queued, {2});
    job.all(1, queued);
    job.add(2, 0, "all_reduce", queued);
    EXPECT_EQ(blameIn(job.files()), "collective-mismatch 2");
}

TEST(Dumps, AMissingDumpIsEvidenceUnlessMostAreMissing)
{
    DumpedJob job = afterThreeSteps(8);
    job.all(0, queued, {5});
    EXPECT_EQ(blameIn(job.files({5})), "rank-absent 5");
    EXPECT_EQ(blameIn(job.files({2, 3, 4, 5, 6, 7})), "collective-timeout");

    auto cut = job.files({5});
    cut["trace_2"].resize(300);
    EXPECT_EQ(blameIn(cut), "rank-absent 5") << "a rank that began its dump was alive";
}

TEST(Dumps, ThoseOfAnEarlierJobOrMomentAreSetAside)
{
    DumpedJob job = afterThreeSteps(4);
    job.all(0, queued, {1});
    DumpedJob earlier(6);
    earlier.startNs -= 3600000000000;
    for (int step = 0; step < 9; ++step)
        earlier.all(0, step < 8 ? done : queued, step < 8 ? std::vector<int>() : std::vector{5});
    auto files = earlier.files();
    for (const auto& [name, dump] : job.files({1}))
        files[name] = dump;
    EXPECT_EQ(blameIn(files), "rank-absent 1");
    EXPECT_THAT(explainFiles(files).findings.back().summary.text(),
                HasSubstr("earlier job, and were not used: 1, 4-5"));

    DumpedJob moving(3);
    for (int rank = 0; rank < 3; ++rank)
        for (int step = 0; step <= 10 * (rank + 1); ++step)
            moving.add(rank, 0, "all_reduce", step == 10 * (rank + 1) ? queued : done);
    EXPECT_EQ(blameIn(moving.files()), "none");
}

TEST(Dumps, OneFromBeforeARestartIsFurtherOnAndOlder)
{
    DumpedJob job = afterThreeSteps(4);
    job.all(0, queued, {1});
    DumpedJob before(4);
    before.startNs -= 300000000000;
    for (int step = 0; step < 9; ++step)
        before.all(0, done);
    for (Json& entries : job.entries)
        entries.erase(entries.begin());
    auto files = job.files({1});
    files["trace_1"] = before.files().at("trace_1");
    EXPECT_EQ(blameIn(files), "rank-absent 1");
}

TEST(Dumps, ABatchDoesNotWaitForAPeerThatHasDoneItsPart)
{
    DumpedJob job = afterThreeSteps(3);
    job.add(0, 0, "send 0->1", done);
    job.add(1, 0, "recv 1<-0", queued);
    job.batching = true;
    job.add(1, 0, "send 1->2", queued);
    job.add(1, 0, "coalesced", queued);
    EXPECT_EQ(blameIn(job.files()), "rank-absent 2");
}

TEST(Dumps, AReceiveStaysPendingWhenLaterCallsFinish)
{
    DumpedJob job = afterThreeSteps(3);
    job.add(1, 0, "recv 1<-0", queued);
    job.add(1, 0, "send 1->2", done);
    job.add(2, 0, "recv 2<-1", done);
    Json dump = job.dumpOf(1);
    dump["pg_status"]["0"] = {{"last_enqueued_collective", "2"}, {"last_completed_collective", "2"}};
    auto files = job.files();
    files["trace_1"] = dump.dump();
    files["before.log"] = recording("healthy-2.log");
    EXPECT_EQ(blameIn(files), "rank-absent 0") << "and a test that passed before the job is another program";
}

TEST(Dumps, AGroupThatIsMadeAgainCountsFromTheStart)
{
    DumpedJob job = afterThreeSteps(2);
    for (int rank = 0; rank < 2; ++rank)
        job.add(rank, 0, "broadcast", done)["collective_seq_id"] = 1;
    EXPECT_EQ(blameIn(job.files()), "none");
}

TEST(Dumps, AStragglerIsNamedAndThePeerThatItDelaysIsNot)
{
    const auto jobWith = [](const std::function<double(int step)>& lateMs) {
        DumpedJob job(4);
        job.groups.insert({{1, {0, 1}}, {2, {2, 3}}});
        for (int step = 0; step < 20; ++step) {
            for (int rank = 0; rank < 4; ++rank) {
                job.add(rank, 1 + rank / 2, "all_reduce", done)["duration_ms"] = 2.0 + (rank == 2 ? lateMs(step) : 0);
                job.add(rank, 0, "all_reduce", done)["duration_ms"] = 3.0 + (rank < 2 ? lateMs(step) : 0);
            }
        }
        return job.files();
    };
    const auto late = jobWith([](int) { return 40; });
    EXPECT_EQ(blameIn(late), "straggler 3");
    EXPECT_THAT(explainFiles(late).findings[0].summary.text(), HasSubstr("by about 40.0 ms"));
    EXPECT_EQ(blameIn(jobWith([](int step) { return step == 7 ? 5000 : 0.05; })), "none");
}

TEST(Dumps, TheInspectorsShortestTimeIsTheLateRanks)
{
    std::map<std::string, std::string> files;
    for (int rank = 0; rank < 3; ++rank)
        for (int number = 0; number < 12; ++number)
            files[compose("n%1-pid7.log", rank)] +=
                Json{{"header", {{"id", "0x1"}, {"rank", rank}, {"n_ranks", 3}}},
                     {"metadata", {{"hostname", compose("n%1", rank)}, {"pid", 7}}},
                     {"coll_perf",
                      {{"coll", "AllReduce"}, {"coll_sn", number}, {"coll_exec_time_us", rank == 1 ? 900 : 8900}}}}
                    .dump() +
                "\n";
    EXPECT_EQ(blameIn(files), "straggler 1");
    EXPECT_THAT(explainFiles(files).findings[0].summary.text(),
                testing::AllOf(HasSubstr("on n1"), HasSubstr("8.0 ms")));
}

// Each communicator is its ranks' all-reduces, by the last number of their addresses.
std::string rasReport(const std::vector<std::map<int, int>>& communicators, const std::string& missing = "")
{
    Strings listed;
    for (const auto& counts : communicators) {
        Strings ranks;
        for (const auto& [node, count] : counts)
            ranks.push_back(compose(
                R"({"rank": %1, "host": "10.0.0.%2", "pid": 9, "nvml_dev": 0, "collective_counts": {"AllReduce": %3}})",
                ranks.size(), node, count));
        listed.push_back(compose(R"({"hash": "0x%1", "ranks": [%2], "missing_ranks": [%3]})", listed.size(),
                                 join(ranks, ","), missing));
    }
    return compose(R"({"communicators_count": 1, "communicators": [%1]})", join(listed, ","));
}

TEST(Ras, OnlyARankThatIsAheadNowhereIsNamed)
{
    const auto hostsIn = [](const std::string& report) { return explainFiles({{"ras", report}}).findings.at(0).hosts; };
    EXPECT_THAT(hostsIn(rasReport({{{1, 6}, {2, 5}}, {{2, 9}, {3, 8}}})), ElementsAre("10.0.0.3"));
    EXPECT_THAT(hostsIn(rasReport({{{1, 6}, {2, 5}, {3, 5}}})), IsEmpty());
    EXPECT_THAT(hostsIn(rasReport({{{1, 6}, {2, 6}}}, R"({"rank": 2, "host": "10.0.0.3", "pid": 9, "nvml_dev": 0
                                     "status": {"unresponsive": true}})")),
                ElementsAre("10.0.0.3"));
}

TEST(Failures, OneLocalRankThatAllOthersLoseHasDied)
{
    const auto closed = [](int localRank) {
        std::string log;
        for (int pid = 10; pid < 13; ++pid)
            log +=
                compose("a:%1:99 [0] NCCL INFO [Service thread] Connection closed by localRank %2\n", pid, localRank);
        return log;
    };
    EXPECT_EQ(firstFinding(closed(3)).cause, "peer-exited");
    EXPECT_EQ(firstFinding(closed(3) + closed(0)).cause, "none");
}

TEST(Pickles, OnlyPlainDataIsTaken)
{
    using namespace std::string_view_literals;
    PlainData data;
    const auto shared =
        valueOf(data.readPickle("\x80\x04}(\x8c\x01k]\x94(J\xfe\xff\xff\xffM\x00\x01K\x07\x86h\x00\x65u."sv));
    EXPECT_EQ(shared["k"].item(0).integer(), -2);
    EXPECT_EQ(shared["k"].item(1).item(0).integer(), 256);
    EXPECT_EQ(shared["k"].item(2).item(2).id(), shared["k"].id()) << "it holds itself";
    EXPECT_THAT(errorOf(data.readPickle("\x80\x02\x63os\ngetcwd\n)R."sv)),
                HasSubstr("opcode 0x63, which is not plain data"));
    for (const std::string_view broken : {"\x80\x02}("sv, "\x80\x02u."sv, "\x80\x02h\x05."sv,
                                          "\x80\x02X\xff\xff\xff\xff"sv, "\x80\x02Nr\xff\xff\xff\xff."sv})
        EXPECT_THAT(errorOf(data.readPickle(broken)), HasSubstr("broken or cut off"));
}

TEST(Dumps, OneThatCannotBeUsedIsNamedWithTheReason)
{
    const Scratch scratch;
    const std::string dump = gridWithoutRank3().files().at("trace_0");
    EXPECT_THAT(errorOf(importLogs({scratch.write("trace.pkl", dump)}, "", nullptr)),
                HasSubstr("the number that ends its name"));
    const RunState run =
        valueOf(importLogs({scratch.write("t_0.pkl", dump), scratch.write("t_1", dump.substr(0, 200))}, "", nullptr));
    EXPECT_THAT(run.findings.back().summary.text(),
                HasSubstr("t_1 could not be read to its end: the pickle is broken"));
}

TEST(Dumps, TheReportShowsTheRanksAndASavedRunExplainsAlike)
{
    const Scratch scratch;
    for (const auto& [name, dump] : gridWithoutRank3().files())
        std::ignore = scratch.write("job/" + name, dump);
    const ImportTarget target{scratch / "run", {}};
    ASSERT_EQ(valueOf(importLogs({scratch / "job"}, "", &target)).exitStatus, 1);
    EXPECT_THAT(
        reportHtml(prepareReport({valueOf(loadRun(scratch / "run"))}, true)),
        testing::AllOf(HasSubstr("Ranks by collectives"), HasSubstr("not there"), HasSubstr("The chain of waits")));
    EXPECT_THAT(valueOf(importLogs({scratch / "run"}, "", nullptr)).findings.at(0).ranks, ElementsAre(3));
}

TEST(Dumps, ADamagedTimeChangesNoBlame)
{
    DumpedJob job = gridWithoutRank3();
    const std::string blame = blameIn(job.files());
    job.entries[1].back()["time_created_ns"] = INT64_MAX;
    EXPECT_EQ(blameIn(job.files()), blame);
}

TEST(Dumps, SeededMutationsAreSurvived)
{
    DumpedJob job = gridWithoutRank3();
    job.add(4, 0, "recv 4<-1", queued);
    std::mt19937 random(1);
    int named = 0;
    for (int round = 0; round < 300; ++round) {
        auto files = job.files();
        std::string& dump = files[compose("trace_%1", round % 6)];
        dump = mutated(dump, random);
        named += hasError(explainFiles(files).findings) ? 1 : 0;
    }
    EXPECT_GT(named, 200);
}

} // namespace
} // namespace ringside::test
