#include "tests/unit/log_lines.h"

namespace ringside::test {
namespace {

std::string ibstatOf(const char* name, const char* state, const char* physical, int rate)
{
    return compose("CA '%1'\n\tCA type: MT4129\n\tPort 1:\n\t\tState: %2\n\t\tPhysical state: %3\n\t\tRate: "
                   "%4\n\t\tLink layer: InfiniBand\n",
                   name, state, physical, rate);
}

TEST(Attachments, IbstatShowsAPortThatIsDownOrSlow)
{
    const std::string good = "me@gpu1:~$ ibstat\n" + ibstatOf("mlx5_0", "Active", "LinkUp", 400) +
                             ibstatOf("mlx5_1", "Active", "LinkUp", 400);
    EXPECT_THAT(firstFinding(good + ibstatOf("mlx5_2", "Down", "Polling", 10)).parts, ElementsAre("gpu1:mlx5_2"));
    EXPECT_EQ(firstFinding(good + ibstatOf("mlx5_2", "Active", "LinkUp", 100)).cause, "link-rate-differs");
    EXPECT_EQ(firstFinding(good + ibstatOf("mlx5_2", "Down", "Disabled", 10)).cause, "none") << "a spare";
}

TEST(Attachments, AMatrixShowsTheOddGpu)
{
    const std::string topology =
        "\tGPU0\tGPU1\tGPU2\tGPU3\tCPU Affinity\nGPU0\t X \tNV18\t%1\tNV18\t0-3\nGPU1\tNV18\t X \t%1\tNV18\t0-3\n"
        "GPU2\t%1\t%1\t X \t%1\t0-3\nGPU3\tNV18\tNV18\t%1\t X \t0-3\n";
    EXPECT_THAT(firstFinding(compose(topology, "NV12")).summary.text(), HasSubstr("GPU 2 has 12 NVLinks"));
    EXPECT_EQ(firstFinding(compose(topology, "NV18")).cause, "none");
    const std::string copies = "Running host_to_device_memcpy_ce.\nmemcpy CE CPU(row) -> GPU(column) bandwidth "
                               "(GB/s)\n  0 1 2 3\n 0 55.1 %1 55.3 54.9\n\nSUM x 1\n";
    EXPECT_THAT(firstFinding(compose(copies, "13.0")).summary.text(), HasSubstr("GPU 1 reaches 13"));
    EXPECT_EQ(firstFinding(compose(copies, "52.0")).cause, "none");
}

TEST(Attachments, AValueOfNvidiaSmiCountsUnderItsHeadings)
{
    const std::string query =
        "GPU 00000000:19:00.0\n    GPU Reset Status\n        Reset Required : No\n    ECC Errors\n        Volatile\n"
        "            DRAM Uncorrectable : %1\n        Aggregate\n            DRAM Uncorrectable : 4\n"
        "    PCI\n        Link Width\n            Max : 16x\n            Current : %2\n";
    EXPECT_EQ(firstFinding(compose(query, 0, "16x")).cause, "none");
    EXPECT_EQ(firstFinding(compose(query, 0, "4x")).cause, "pcie-link-degraded");
    EXPECT_THAT(firstFinding(compose(query, 2, "16x")).summary.text(),
                HasSubstr("GPU 00000000:19:00.0 / ECC Errors / Volatile"));
}

TEST(Attachments, ListsOfLimitsProvidersAndPackages)
{
    EXPECT_EQ(firstFinding("max locked memory           (kbytes, -l) 8192\n").cause, "memlock-limit");
    EXPECT_EQ(firstFinding("max locked memory           (kbytes, -l) unlimited\n").cause, "none");
    EXPECT_EQ(firstFinding("fi_getinfo: -61 (No data available)\n").cause, "ofi-provider-failure");
    EXPECT_EQ(firstFinding("nvidia-nccl-cu11   2.20.5\nnvidia-nccl-cu12   2.27.3\n").cause, "library-conflict");
}

TEST(Attachments, StacksShowWhoIsElsewhere)
{
    const auto stack = [](const char* host, const char* frame) {
        return compose("me@%1:~$ py-spy dump -p 7\nProcess 7: python\nThread 7 (idle): \"MainThread\"\n    %2\n    "
                       "main (train.py:9)\n",
                       host, frame);
    };
    const char* waiting = "all_reduce (torch/distributed/distributed_c10d.py:2)";
    EXPECT_THAT(firstFinding(stack("a", waiting) + stack("b", "read (loader.py:5)") + stack("c", waiting)).hosts,
                ElementsAre("b"));
    EXPECT_EQ(firstFinding("#0  0x00007f0000000001 in pthread_join () from /lib/libc.so.6\n#1  0x00007f0000000002 in "
                           "ncclCommDestroy () from /lib/libnccl.so\n")
                  .cause,
              "stalled-teardown");
}

TEST(Attachments, PerftestsTableBecomesResults)
{
    const Diagnosis diagnosis = explain(" RDMA_Read BW Test\n #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] "
                                        "MsgRate[Mpps]\n 65536 1000 81.0 80.0 0.15\n------\n");
    EXPECT_THAT(rowsOf(diagnosis), ElementsAre("ib_read_bw 65536 - out - 10 - -"));
}

} // namespace
} // namespace ringside::test
