#include "tests/unit/log_lines.h"

namespace ringside::test {
namespace {

std::string diag(const std::string& text)
{
    return compose("a:1 NCCL DIAG [INFO] %1\n", text);
}

constexpr const char* header = "# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n";
constexpr const char* failure = "a: Test NCCL failure common.cu:1 'unhandled system error'\n";

// A cause, and a log whose first finding it must be. A new cause adds a line here.
std::multimap<std::string, std::string> examples() // NOLINT(readability-function-size): a table
{
    return {
        {"algorithm-unavailable",
         warn("Error : no algorithm/protocol available for function AllGather with datatype ncclInt8.")},
        {"application-error", "[rank1]: Traceback (most recent call last):\n[rank1]: KeyError: 'label'\n"},
        {"host-out-of-memory", "slurmstepd: error: Detected 2 oom_kill events in StepId=7.0\n"},
        {"host-lost", "srun: error: Node failure on b\n"},
        {"process-limit", "RuntimeError: can't start new thread\n"},
        {"job-killed", "slurmstepd: error: *** JOB 7 ON a CANCELLED AT 2026-01-01T10:00:00 DUE TO TIME LIMIT ***\n"},
        {"container-start-failure", "slurmstepd: error: pyxis: couldn't start container\n"},
        {"rendezvous-failure", "DistStoreError: Timed out after 61 seconds waiting for clients. 1/2 clients joined.\n"},
        {"rank-absent", "RuntimeError: [Rank 0]: Ranks 3 failed to pass monitoredBarrier in 5000 ms\n"},
        {"library-conflict", "ImportError: /x/libtorch_cuda.so: undefined symbol: ncclCommShrink\n"},
        {"feature-unavailable", warn("Communicator does not support symmetric memory!")},
        {"ofi-provider-failure", warn("NET/OFI Request 0x1 completed with error. RC: 5. Unresponsive receiver")},
        {"ucx-transport-failure", "[1.5] [a:12 :0] select.c:6 UCX  ERROR no active messages transport to b\n"},
        {"nvshmem-transport-failure",
         "/n/src/host/topo/topo.cpp:4: non-zero status: 3 building transport map failed\n"},
        {"ibgda-unavailable", "WARN: GPU cannot map UAR of device mlx5_1. Skipping...\n"},
        {"mnnvl-imex", warn("MNNVL (cliqueSize 4) is available but not working on this system.")},
        {"sharp-unavailable", warn("SHARP coll init error: Cannot create SHARP job(-11)")},
        {"link-down", warn("NET/IB : mlx5_0:1 Got non-fatal async event: port error(10)")},
        {"collective-mismatch",
         warn("NET/IB : req 0/1 tag 0 peer 10.0.0.2<5> collective mismatch error, local size 8 remote size 4")},
        {"collective-mismatch",
         info("AllReduce: opCount 2 sendbuff 0x1 recvbuff 0x1 count 8 datatype 7 op 0 root 0 comm 0x1") +
             info("AllReduce: opCount 2 sendbuff 0x1 recvbuff 0x1 count 9 datatype 7 op 0 root 0 comm 0x2", "b")},
        {"collective-timeout", "[Rank 3] Watchdog caught collective operation timeout: WorkNCCL(OpType=ALLREDUCE) ran "
                               "for 600000 milliseconds\n"},
        {"cuda-driver-too-old", info("cudaDriverVersion 11040") + info("NCCL version 2.21.5+cuda12.4") + failure},
        {"cuda-driver-too-old", warn("Cuda failure 35 'CUDA driver version is insufficient for CUDA runtime version'")},
        {"cuda-error", warn("Cuda failure 700 'an illegal memory access was encountered'")},
        {"cumem-host-numa",
         warn("Cuda failure 1 'invalid argument'", "a", "include/alloc.h") + info("transport/shm.cc:519 -> 1")},
        {"nvlink-down", diag("NVLink: inactive link(s) on rank(s) {1} across 2 ranks")},
        {"part-missing", diag("GPU inventory: count mismatch across 2 ranks: rank(s) {1} differ from rank 0")},
        {"slow-rail", diag("net bw: same-nic rank 1 (b): 95.0 Gbit/s, >30% off median 380.0 Gbit/s in comm 0x1")},
        {"data-corruption", std::string(header) + " 8 2 float sum -1 5 1 1 2 5 1 1 0\n"},
        {"driver-mismatch", warn("nvmlInit_v2() failed: Driver/library version mismatch")},
        {"duplicate-gpu", warn("Multiple Ranks are using the same GPU/Partition. Set NCCL_MULTI_RANK_GPU_ENABLE=1")},
        {"fabric-manager-down",
         "RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized\n"},
        {"gdr-unavailable", info("Channel 00/0 : 0[0] -> 1[0] [send] via NET/IB/0")},
        {"gdr-unavailable", warn("Call to ibv_reg_mr_iova2 failed with error Bad address")},
        {"gpu-arch-unsupported", warn("Cuda failure 209 'no kernel image is\navailable for execution on the device'")},
        {"gpu-busy", warn("Cuda failure 'CUDA-capable device(s) is/are busy or unavailable'")},
        {"gpu-hardware-error", "NVRM: Xid (PCI:0000:1b:00): 74, NVLink: fatal error\n"},
        {"gpu-out-of-memory", warn("Cuda failure 2 'out of memory'", "a", "transport/nvls.cc")},
        {"gpu-out-of-memory", info("NCCL version 2.18.3+cuda12.1") + warn("Cuda failure 2 'out of memory'") +
                                  info("transport/shm.cc:114 -> 1")},
        {"ib-fallback-to-socket", info("Failed to open libibverbs.so[.1]") +
                                      info("NET/Socket : Using [0]ib0:10.0.0.1<0>") + info("Using network Socket")},
        {"ib-link-layer-mismatch", warn("NET/IB : Remote RoCE device is incompatible with the local [0]mlx5_0:1/IB. "
                                        "Try selecting NICs of only one link type using NCCL_IB_HCA")},
        {"ib-retry-exceeded", warn("NET/IB: Got completion from peer 10.0.0.2<5> with status=IBV_WC_RETRY_EXC_ERR(12) "
                                   "opcode=0 vendor_err=129") +
                                  warn("NET/IB : Got completion with error 5, vendor err 249", "b")},
        {"ib-transfer-error",
         warn("NET/IB : Got completion from peer 10.0.0.2<5> with error 10, opcode 0, len 0, vendor err 136")},
        {"invalid-call", warn("AllReduce : invalid root 9 (root should be in the 0..1 range)")},
        {"invalid-device-ordinal", "RuntimeError: CUDA error: invalid device ordinal\n"},
        {"library-not-found", "ImportError: libnccl.so.2: cannot open shared object file: No such file or directory\n"},
        {"memlock-limit", warn("Call to ibv_reg_mr failed")},
        {"mpi-launch-failure", "bash: line 1: orted: command not found\n"},
        {"mpi-not-linked", "$ mpirun -np 2 ./all_reduce_perf\n#  Rank  0 Group  0 Pid 1 on a device  0 [0x1b] A100\n" +
                               std::string(header)},
        {"mpi-not-linked", "This test requires exactly two processes\n"},
        {"nccl-version-mismatch", info("NCCL version 2.21.5+cuda12.4") + info("NCCL version 2.18.3+cuda12.4", "b")},
        {"net-backend-unavailable", warn("Error: network IB not found.")},
        {"net-plugin-broken",
         info("NET/Plugin : Plugin load (libnccl-net.so) returned 2 : libfabric.so.1: cannot open shared object file")},
        {"network-transport-mismatch", info("Using network IB") + info("Using network Socket", "b")},
        {"network-transport-mismatch", warn("socketFinalizeAccept: wrong type 3 != 4")},
        {"no-gpu", "a: Test CUDA failure common.cu:1 'no CUDA-capable device is detected'\n"},
        {"none", info("NCCL version 2.21.5+cuda12.4") + info("NCCL version 2.21.5+cuda11.0", "b")},
        {"none", info("Bootstrap : Using lo:127.0.0.1<0>") +
                     info("NET/Socket : GPU Direct RDMA Disabled for HCA 0 'lo'") + info("misc/socket.cc:47 -> 3")},
        {"none",
         info("Call to connect returned Connection refused, retrying") + initialised("a", 0) + initialised("b", 1)},
        {"none", "[W socket.cpp:426] [c10d] The server socket cannot be initialized on [::]:29500 (errno: 97 - Address "
                 "family not supported by protocol).\n" +
                     initialised("a", 0)},
        {"none", "GPU 0 uncorrectable ECC errors: 0\n"},
        {"nvls-failure", warn("Cuda failure 802 'system not yet initialized'", "a", "transport/nvls.cc")},
        {"nvls-failure", warn("Cuda failure 1 'invalid argument'", "a", "transport/nvls.cc")},
        {"nvshmem-bootstrap-mismatch", "mype: 0 mype_node: 0 device name: A100 bus id: 7\nmype: 0 mype_node: 0 device "
                                       "name: A100 bus id: 7\nThis test requires exactly two processes\n"},
        {"osu-accelerator-conflict", "mpirun -np 2 osu_bibw -d cuda MD MD\nSignal: Segmentation fault (11)\n"},
        {"p2p-unavailable", warn("failed to open CUDA IPC handle : 30 unknown error")},
        {"pci-acs-iommu",
         warn("NET/IB: Got completion from peer 10.0.0.2<5> with status=4 opcode=0 len=0 vendor err 81")},
        {"pci-acs-iommu", info("Channel 00 : 0[0] -> 1[1] via P2P/IPC") + initialised("a", 0) + header},
        {"peer-exited", warn("socketProgress: Connection closed by remote peer b.example<5>")},
        {"peer-exited", info("NCCL version 2.10.3+cuda11.3") + warn("Connection closed by remote peer b<5>") +
                            "RuntimeError: NCCL error in: x.cpp:9, unhandled system error, NCCL version 21.0.3\n"},
        {"peer-unreachable", warn("socketStartConnect: connect to 10.0.0.2<5> returned Connection refused, exceeded "
                                  "error retry count after 35 attempts")},
        {"profiler-not-permitted",
         "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission\n==WARNING== No kernels were profiled.\n"},
        {"profiler-serializes-collective", "==WARNING== No ranges were profiled.\n"},
        {"rank-crashed",
         "mpirun noticed that process rank 1 with PID 0 on node b exited on signal 11 (Segmentation fault).\n"},
        {"roce-gid-invalid", warn("Call to ibv_modify_qp failed with 61 No data available, on dev mlx5_0:1, curr state "
                                  "INIT, next state RTR")},
        {"roce-rail-unreachable", warn("Call to ibv_modify_qp failed with 110 Connection timed out, on dev mlx5_0:1, "
                                       "local GID ::ffff:10.1.0.1, remote GID ::ffff:10.2.0.2")},
        {"shm-not-shared", warn("Error while attaching to shared memory segment /dev/shm/nccl-aB3dEf (size 9637888)")},
        {"shm-too-small", warn("Error: failed to extend /dev/shm/nccl-aB3dEf to 34210180 bytes")},
        {"socket-interface-not-found",
         warn("Net : connecting to address with family 0 is neither AF_INET(2) nor AF_INET6(10)")},
        {"socket-interface-unroutable", info("NET/Socket : Using [0]eno1:10.0.0.1<0> [1]virbr0:192.168.122.1<0>") +
                                            warn("Connect to 192.168.122.1<5> failed : Connection refused")},
        {"socket-interface-unroutable", info("Bootstrap : Using lo:127.0.0.1<0>") +
                                            info("Bootstrap : Using lo:127.0.0.1<0>", "b") +
                                            warn("socketStartConnect: exceeded retries (20000)", "b")},
        {"stalled-init", info("comm 0x1 rank 0 nranks 2 cudaDev 0 busId 1 - Init START") +
                             info("cudaDriverVersion 12040", "b") + "^C\n"},
        {"stalled-transfer", initialised("a", 0) + initialised("b", 1) + header +
                                 info("Channel 00/1 : 0[0] -> 1[0] [send] via NET/Socket/0")},
        {"too-many-open-files", warn("Net : Socket creation failed : Too many open files") +
                                    warn("Connection closed by remote peer a<5>", "b")},
        {"topology-unusable",
         warn("Could not find real path of /sys/class/pci_bus/0000:1b", "a", "graph/xml.cc") + failure},
        {"unexplained-error", failure},
        {"unknown-warning", warn("Something that no release has said yet")},
    };
}

TEST(Causes, EachExampleGivesItsCause)
{
    for (const auto& [cause, log] : examples())
        EXPECT_EQ(explain(log).findings.at(0).cause, cause) << log;
}

TEST(Causes, EveryCauseWithASignHasAnExampleAndAdvice)
{
    const auto known = examples();
    for (const Cause& cause : allCauses()) {
        if (cause.clue || cause.signs.empty() || cause.severity == Severity::Info)
            continue;
        EXPECT_TRUE(known.contains(cause.id)) << cause.id;
        const bool signsSpeak = std::ranges::none_of(cause.signs, [](const Sign& sign) { return sign.says.empty(); });
        EXPECT_FALSE(cause.title.empty() || (cause.summary.empty() && !signsSpeak) || cause.confirm.empty() ||
                     cause.fix.empty())
            << cause.id;
    }
}

TEST(Causes, TheRootComesFirstWithItsVictimsUnderIt)
{
    const Findings findings =
        explain(warn("Connection closed by remote peer c<5>") + warn("Connection closed by remote peer c<6>", "b") +
                warn("Cuda failure 'out of memory'", "c") + failure)
            .findings;
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].cause, "gpu-out-of-memory");
    EXPECT_THAT(findings[0].hosts, ElementsAre("c"));
    EXPECT_EQ(findings[0].evidence.at(0).line, 3U);
    ASSERT_EQ(findings[0].consequences.size(), 1U);
    EXPECT_EQ(findings[0].consequences[0].evidence.size(), 2U) << "repeats are merged";
}

TEST(Causes, TheHostThatDiffersIsNamed)
{
    EXPECT_THAT(explain(info("Using network IB") + info("Using network Socket", "b") + info("Using network IB", "c"))
                    .findings.at(0)
                    .hosts,
                ElementsAre("b"));
    EXPECT_THAT(explain(info("Bootstrap : Using eth0:10.0.0.2<0>", "b") +
                        warn("Connect to 10.0.0.2<5> failed : No route to host"))
                    .findings.at(0)
                    .hosts,
                ElementsAre("b"));
}

TEST(Causes, DiagnosticsNameTheRankThatTheyAreAboutAndNotTheirPrinter)
{
    for (const char* text : {"NVLink: inactive link(s) on rank(s) {1} across 2 ranks",
                             "ECC: uncorrected volatile errors on rank(s) {1,...}",
                             "Xid/SXid: Xid 79 detected in the kernel log on host b.",
                             "CUDA driver version: mismatch across 2 ranks: rank(s) {1-1} differ",
                             "net bw: same-nic rank 1 (b): 95.0 Gbit/s, >30% off median 380.0 Gbit/s in comm 0x1"}) {
        const Findings findings = explain(initialised("a", 0) + initialised("b", 1) + diag(text)).findings;
        EXPECT_THAT(findings.back().hosts, ElementsAre("b")) << text;
        EXPECT_FALSE(hasError(findings)) << "the job went on";
    }
}

TEST(Causes, AHealthyRunOfANewNcclRaisesNoWarning)
{
    const Findings findings =
        explain(
            warn("RMA/Socket : rma_socket requires GDRCopy; and GDR Copy is not available") +
            "\n[2026-01-01 10:00:00] a:1:1 [0] plugin/net.cc:9 (assign) NCCL ATTN Failed to initialize NET plugin IB\n"
            "a:1:1 [0] x.cc:9 NCCL ATTN Falling back to fewer channels\n" +
            diag("net bw: required external tool missing") +
            diag("Xid/SXid: Xid 63 detected on host a. No user action is needed") +
            "a:1 NCCL DIAG [OK]   ECC: no uncorrected volatile errors\n" + initialised("a", 0) + initialised("b", 1))
            .findings;
    for (const Finding& finding : findings)
        EXPECT_EQ(finding.severity, Severity::Info) << finding.summary.text();
    EXPECT_THAT(findings, testing::Contains(testing::Field(&Finding::cause, "nccl-notice")));
}

TEST(Causes, WhatAJobSurvivedIsNoError)
{
    EXPECT_FALSE(hasError(
        explain(info("Call to ibv_modify_qp failed with 110 Connection timed out, retrying 1/34") + initialised("a", 0))
            .findings));
    EXPECT_FALSE(hasError(explain(header + warn("Call to ibv_reg_mr failed") +
                                  " 8 2 float sum -1 5 1 1 0 5 1 1 0\n# Out of bounds values : 0 OK\n")
                              .findings));
}

TEST(Causes, ContextComesFromTheHostAtFault)
{
    const std::string log = info("NCCL_SOCKET_IFNAME set by environment to eth0") +
                            info("NCCL_SOCKET_IFNAME set by environment to ib7", "b") +
                            warn("Bootstrap : no socket interface found", "b");
    EXPECT_THAT(explain(log).findings.at(0).summary.text(), HasSubstr("on b. NCCL_SOCKET_IFNAME is 'ib7'"));
}

TEST(Causes, AForcedTransportThatFailsIsNoFallback)
{
    EXPECT_EQ(explain(info("NCCL_IB_DISABLE set by environment to 0.") + info("NET/IB : No device found.") +
                      warn("Failed to initialize any NET plugin"))
                  .findings.size(),
              1U);
}

TEST(Causes, ABugInNcclIsOnlyEverANote)
{
    const Findings findings = explain("ncclInternalError: Internal check failed.\n").findings;
    EXPECT_EQ(findings.at(0).cause, "unexplained-error");
    EXPECT_THAT(findings.at(0).confirm.text(), HasSubstr("NCCL_DEBUG=INFO"));
    EXPECT_EQ(findings.at(1).cause, "nccl-regression");
}

TEST(Causes, LinesThatDifferOnlyInANumberAreNotConfused)
{
    const Findings findings =
        explain(warn("Got completion with error 10") + warn("Got completion with error 12", "b")).findings;
    EXPECT_EQ(findings.at(0).cause, "ib-retry-exceeded");
}

TEST(Docs, ListTheCausesThatAreDeclared)
{
    EXPECT_TRUE(contentOf(sourcePath("docs/causes.md")) == causesAsMarkdown())
        << "run: ringside causes > docs/causes.md";
}

} // namespace
} // namespace ringside::test
