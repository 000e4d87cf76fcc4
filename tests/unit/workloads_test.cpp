#include "core/analyse/workload.h"
#include "tests/unit/dumped_job.h"
#include "tests/unit/log_lines.h"

namespace ringside::test {
namespace {

Strings callsOf(const Workload& workload)
{
    Strings calls;
    for (const ReplayCall& call : workload.calls)
        calls.push_back(compose("%1 %2 of %3%4", nameOf(call.collective), workload.shapeOf(call).sizeBytes,
                                joinNumbers(workload.groups[call.group].ranks, ""),
                                call.peer < 0 ? "" : compose(" %1>%2", call.root, call.peer)));
    return calls;
}

Result<Workload> workloadIn(const std::map<std::string, std::string>& files)
{
    const Scratch scratch;
    for (const auto& [name, content] : files)
        std::ignore = scratch.write(name, content);
    return readWorkload(scratch.path());
}

TEST(Workloads, DumpsGiveTheirGroupsSizesAndOrder)
{
    DumpedJob job(3);
    job.groups[1] = {1, 2};
    job.all(1, "completed", {}, "_all_gather_base");
    job.add(2, 0, "send 2->0", "completed", 8);
    job.add(0, 0, "recv 0<-2", "completed", 8);
    job.all(0, "completed", {}, "invented");
    job.all(0, "scheduled", {1});
    const Workload workload = valueOf(workloadIn(job.files()));
    EXPECT_THAT(callsOf(workload),
                ElementsAre("all_gather 8192 of 12", "sendrecv 32 of 012 2>0", "all_reduce 4096 of 012"));
    EXPECT_THAT(workload.notes.at(0).text(), HasSubstr("3 calls of 'invented'"));
}

TEST(Workloads, CollLinesJoinSplitCommunicatorsAndAllToAlls)
{
    std::string init;
    std::string calls;
    for (int rank = 0; rank < 4; ++rank) {
        const std::string host = compose("n%1", rank);
        const auto call = [&](const char* name, int root, const char* communicator) {
            calls += info(
                compose("%1: opCount 0 sendbuff 0x1 recvbuff 0x2 count 100 datatype 9 op 0 root %2 comm %3 stream 0x3",
                        name, root, communicator),
                host);
        };
        init += info(compose("ncclCommInitRank comm 0xa rank %1 nranks 4 cudaDev 0 commId 0x9 - Init COMPLETE", rank),
                     host) +
                info(compose("ncclCommSplit comm 0xb rank %1 nranks 2 cudaDev 0 parent 0xa splitCount 1 color %2 key 0 "
                             "- Init COMPLETE",
                             rank / 2, rank % 2),
                     host);
        call("ReduceScatter", 0, "0xa [nranks=4]");
        for (const auto& [name, peer] : {std::pair("Send", 0), {"Recv", 0}, {"Send", 1}, {"Recv", 1}})
            call(name, peer, "0xb [nranks=2]");
    }
    EXPECT_THAT(callsOf(valueOf(workloadIn({{"job.log", init + calls}}))),
                ElementsAre("reduce_scatter 800 of 0123", "alltoall 400 of 02", "alltoall 400 of 13"));
    EXPECT_THAT(errorOf(workloadIn({{"job.log", calls}})), HasSubstr("NCCL_DEBUG_SUBSYS=INIT,COLL"));
    EXPECT_THAT(errorOf(workloadIn({{"job.log", init}})), HasSubstr("no Flight Recorder dump and no COLL line"));
}

TEST(Workloads, TensorGroupsAreInsideHostsAndDataGroupsOnRails)
{
    Strings calls =
        callsOf(typicalWorkload(WorkloadKind::TensorParallel, {{0, 0}, {0, 1}, {1, 0}, {1, 1}}, DataType::Half, 4096));
    calls.resize(4);
    EXPECT_THAT(calls, ElementsAre("all_gather 4096 of 02", "all_gather 4096 of 13", "all_reduce 4096 of 01",
                                   "all_reduce 4096 of 23"));
}

} // namespace
} // namespace ringside::test
