#include "agent/host/job_search.h"
#include "core/analyse/job_faults.h"
#include "core/analyse/job_motion.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

TEST(JobSearch, ARankIsToldFromItsLauncherWrapperAndDataLoaders)
{
    const Scratch proc;
    const auto add = [&](int pid, int parent, const std::string& name, const std::string& variables,
                         const std::string& thread = "") {
        for (const auto& [file, text] :
             Variables{{"stat", compose("%1 (%2) S %3 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 %4 0 0 4096", pid, name, parent,
                                        thread.empty() ? 1 : 9)},
                       {"comm", name},
                       {"environ", replaceAll(variables, " ", {"\0", 1})},
                       {"task/1/comm", thread}})
            std::ignore = proc.write(compose("%1/%2", pid, file), text);
    };
    const std::string step = "SLURM_JOB_ID=7 SLURM_STEP_ID=0 SLURM_PROCID=1 SLURM_NTASKS=2 ";
    const std::string rank =
        step + "RANK=9 WORLD_SIZE=16 LOCAL_RANK=1 CUDA_VISIBLE_DEVICES=4,5 MASTER_ADDR=a MASTER_PORT=1";
    add(10, 1, "bash", "SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=2");
    add(11, 1, "pt_elastic", step);
    add(12, 11, "tee", step);
    add(13, 11, "sh", rank);
    add(14, 13, "python", rank, "pt_nccl_watchdg");
    add(15, 14, "pt_data_worker", rank, "loader");
    add(20, 1, "all_reduce_perf", "OMPI_COMM_WORLD_RANK=3 OMPI_COMM_WORLD_SIZE=8 PMIX_NAMESPACE=5");
    add(30, 1, "python", "", "pt_nccl_heartbt");
    add(31, 30, "wandb", "RANK=0 WORLD_SIZE=4", "uploader");
    Strings found;
    for (const auto& [process, family, port] : findRanks(proc.path()).ranks)
        found.push_back(compose("%1 is %2/%3 of %4, GPU %5, %6", process.pid, process.number, process.ranks,
                                process.key, process.gpu, family.size()));
    EXPECT_THAT(found, testing::UnorderedElementsAre("14 is 9/16 of 1-7, GPU 5, 3", "20 is 3/8 of mpi-5, GPU -1, 1",
                                                     "30 is -1/0 of pytorch-0, GPU -1, 1"));
}

// Two hosts of one rank each, whose ranks have a connection to each other, to their store and to a logger.
JobLook lookAt(double seconds, const std::function<void(Looked&, ProcessLook&)>& change = {})
{
    std::vector<HostLook> hosts;
    for (int rank = 0; rank < 2; ++rank) {
        const auto [own, peer] = std::pair(compose("10.0.0.%1", rank), compose("10.0.0.%1", 1 - rank));
        ProcessLook look{{.pid = 5,
                          .number = rank,
                          .ranks = 2,
                          .gpu = 0,
                          .meetingHost = rank == 0 ? "localhost" : "10.0.0.0",
                          .key = "1",
                          .storePort = 29500,
                          .torch = true,
                          .nccl = true,
                          .rdma = true},
                         100 + seconds,
                         "R"};
        look.ras = true;
        look.connections = {{own, 40000 + rank, peer, 40001 - rank, 0, 0, 0, 0},
                            {own, 41000, "10.0.0.0", 29500, 0, 0, 0, 0},
                            {own, 42000, "10.9.9.9", 443, 0, 0, 0, 0}};
        Looked looked{own, {}, 0, {seconds, {{.usePercent = 100, .memoryUsePercent = 0}}, {{"mlx5_0:1", true, 0, 0}}}};
        if (change)
            change(looked, look);
        looked.processes = {look};
        hosts.push_back({compose("n%1", rank), {own}, looked});
    }
    const std::vector<JobLook> jobs = jobsOn(hosts);
    EXPECT_EQ(jobs.size(), 1U);
    return jobs.at(0);
}

TEST(JobMotion, OnlyTheRanksOwnTrafficOrWorkIsProgress)
{
    const auto motionWith = [](const std::function<void(Looked&, ProcessLook&)>& change, OwnQueries own = {}) {
        const Motion motion = motionBetween(lookAt(0), lookAt(1, change), own);
        return !motion.moved.empty() ? "moves" : !motion.working.empty() ? "works" : "still";
    };
    const auto sent = [](std::size_t connection, std::uint64_t bytes) {
        return [=](Looked&, ProcessLook& look) { look.connections[connection].bytes = bytes; };
    };
    EXPECT_STREQ(motionWith(sent(0, 100000)), "moves");
    EXPECT_STREQ(motionWith(sent(0, 100000), {.ras = true}), "still");
    EXPECT_STREQ(motionWith(sent(0, 300)), "still") << "RAS keeps its connections alive";
    EXPECT_STREQ(motionWith(sent(1, 100000)), "still") << "the store";
    EXPECT_STREQ(motionWith(sent(2, 100000)), "still") << "the logger";
    EXPECT_STREQ(motionWith([](Looked& host, ProcessLook&) { host.meters.nics[0].sentBytes = 1 << 30; }), "moves");
    EXPECT_STREQ(
        motionWith([](Looked& host, ProcessLook& look) { host.meters.nics[0].sentBytes = look.process.number << 30; }),
        "still");
    EXPECT_STREQ(motionWith([](Looked& host, ProcessLook&) { host.meters.gpus[0].memoryUsePercent = 40; }), "moves");
    EXPECT_STREQ(motionWith([](Looked& host, ProcessLook& look) {
                     host.meters.gpus[0].memoryUsePercent = 40 * look.process.number;
                 }),
                 "works");
    EXPECT_STREQ(motionWith([](Looked&, ProcessLook& look) { look.ioBytes = 1 << 30; }), "works");
}

TEST(JobFaults, APortThatTimesOutIsNamed)
{
    const JobLook last = lookAt(6, [](Looked& host, ProcessLook& look) {
        if (look.process.number == 1)
            host.meters.nics[0].errors["local_ack_timeout_err"] = 2;
    });
    EXPECT_THAT(observeQuietJob({lookAt(0), last}, std::nullopt).front().finding.parts, ElementsAre("n1:mlx5_0"));
}

} // namespace
} // namespace ringside::test
