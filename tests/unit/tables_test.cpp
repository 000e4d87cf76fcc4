#include "tests/unit/explain.h"

namespace ringside::test {
namespace {

TEST(Tables, NcclTestsOfEveryAge)
{
    EXPECT_THAT(rowsOf(explain("# bytes N type op time algbw busbw res time algbw busbw res\n 1024 256 float sum 0.012 "
                               "1.5 2.5 2e-07 0.013 1.4 2.4 2e-07\n")),
                ElementsAre("all_reduce 1024 256 out 12 1.5 2.5 -", "all_reduce 1024 256 in 13 1.4 2.4 -"));
    EXPECT_THAT(rowsOf(explain("# size count type root time algbw busbw error time algbw busbw error\n 8 8 int8 0 5.5 "
                               "1 1 0e+00 6.5 2 2 0e+00\n")),
                ElementsAre("broadcast 8 8 out 5.5 1 1 -", "broadcast 8 8 in 6.5 2 2 -"));
    EXPECT_THAT(rowsOf(explain("# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n 64 4 "
                               "float    -1 1.2e+07 1 2 1.04858e+06 7 3 4 N/A\n")),
                ElementsAre("unknown 64 4 out 12000000 1 2 1048580", "unknown 64 4 in 7 3 4 -"));
    EXPECT_THAT(rowsOf(explain("# size count type redop root cputime algbw busbw #wrong cputime algbw busbw #wrong\n 8 "
                               "2 float sum 0 1 2 2 0 1 3 3 0\n")),
                ElementsAre("reduce 8 2 out - 2 2 0", "reduce 8 2 in - 3 3 0"));
}

TEST(Tables, AnExcerptWithoutItsHeaderOrItsEnd)
{
    EXPECT_THAT(rowsOf(explain(" 1024 256 float sum -1 10 1 2 0 11 1 2 0\n 2048 512 float sum -1 12 3 4 0 13 3")),
                ElementsAre("all_reduce 1024 256 out 10 1 2 0", "all_reduce 1024 256 in 11 1 2 0",
                            "all_reduce 2048 512 out 12 3 4 0"));
}

TEST(Tables, LogLinesInsideARow)
{
    const Diagnosis diagnosis = explain("# Rank 0 Group 0 Pid 7 on 1a device 0 [0x1] A100\n# size count type redop "
                                        "root time algbw busbw #wrong time algbw busbw #wrong\n"
                                        " 8 2 float sum -11a:7:9 [0] NCCL INFO Connected all rings\n 10 1 2 01a:7:9 "
                                        "[0] NCCL INFO Connected all trees\n 11 1 2 0\n");
    EXPECT_THAT(rowsOf(diagnosis), ElementsAre("all_reduce 8 2 out 10 1 2 0", "all_reduce 8 2 in 11 1 2 0"));
    EXPECT_THAT(diagnosis.job.hosts(), ElementsAre("1a"));
}

TEST(Tables, Osu)
{
    EXPECT_THAT(rowsOf(explain("# OSU MPI-CUDA Bandwidth Test v5.8\n# Size      Bandwidth (MB/s)\n1024  812.50\n"
                               "# OSU MPI Allreduce Latency Test v7.4\n# Datatype: MPI_CHAR.\n# Size  Avg Latency(us)  "
                               "Min Latency(us)  Max Latency(us)  Iterations\n4 21.5 20.1 23.0 1000\n")),
                ElementsAre("osu_bandwidth 1024 - out - 0.8125 - -", "osu_allreduce_latency 4 - out 21.5 - - -"));
    EXPECT_EQ(explain("# OSU MPI Latency Test v5.9\n# Size Latency (us) Validation\n8 1.5 Fail\n").findings.at(0).cause,
              "data-corruption");
}

TEST(Tables, Nvshmem)
{
    EXPECT_THAT(rowsOf(explain("#shmem_put_bw_uni\nsize(B)  scope  BW (GB/sec)\n1024  None  0.8125\n"
                               "#alltoall_device\nsize(B) count type scope latency(us) algbw(GB/s) busbw(GB/s)\n1024 "
                               "256 32-bit block 12.5 0.082 0.072\n"
                               "+----+\n| shmem_get_bw | None |\n| size (Bytes) | BW GB/sec |\n| 2048 | 1.5 |\n&&&& "
                               "PERF shmem_p_bw___None___size__64___BW 0.25 +GB/sec\n")),
                ElementsAre("shmem_put_bw_uni 1024 - out - 0.8125 - -",
                            "alltoall_device block 1024 256 out 12.5 0.082 0.072 -",
                            "shmem_get_bw 2048 - out - 1.5 - -", "shmem_p_bw 64 - out - 0.25 - -"));
}

TEST(LogLines, PrefixesOfEveryAge)
{
    for (const char* text :
         {"gpu-1:41:42 [3] NCCL INFO hello", "[1,2]<stdout>:gpu-1:41:42 [3] INFO hello",
          "gpu-1:41:42 [3] init.cu:674 WARN hello",
          "[2026-03-04 10:20:30] gpu-1:41:42 [3] init.cc:9 (fn) NCCL WARN hello",
          "gpu-1:41:42 [3] 12.3456 fn:900 NCCL TRACE hello", "gpu-1:41:42 [3] a.cpp:9 NVSHMEM WARN hello"}) {
        const LogLine line = parseLogLine(text);
        EXPECT_EQ(compose("%1 %2 %3 %4", line.host, line.pid, line.device, line.message), "gpu-1 41 3 hello") << text;
    }
    EXPECT_EQ(parseLogLine("gpu-1:41:42 NCCL CALL ncclAllReduce(0)").host, "gpu-1");
    EXPECT_FALSE(parseLogLine("2026-03-04 10:20:30 INFO training").prefixed());
}

TEST(LogLines, RingsTreesAndTransportsOfEveryAge)
{
    const JobFacts job =
        explain(
            "a:1:1 [0] NCCL INFO Trees [0] 4->0->1/-1/-1\nb:2:2 [0] NCCL INFO Trees [0] 2/-1/-1->1->0|0->1->2/-1/-1\n"
            "a:1:1 [0] NCCL INFO Ring 00 : 0[0] -> 1[1] via direct shared memory\nb:2:2 [0] NCCL INFO Channel 00/0 : "
            "1[1b000] -> 2[0] [send] via NET/IB/3(6)/GDRDMA "
            "c:3:3 [0] NCCL INFO Channel 00/0 : 2[0] -> 3[1] via P2P/CUMEM/read\n")
            .job;
    EXPECT_EQ(job.ranks.at(0).treeParent, 4);
    EXPECT_EQ(job.ranks.at(1).treeParent, 0);
    EXPECT_EQ(job.connections.at({0, 1}).transport, "SHM");
    EXPECT_TRUE(job.connections.at({1, 2}).gpuDirect);
    EXPECT_EQ(job.connections.at({2, 3}).transport, "P2P/CUMEM");
}

} // namespace
} // namespace ringside::test
