#include "tests/support/emulated_lab.h"
#include "tests/support/lab.h"

namespace ringside::test {
namespace {

// tests/benchmarks/kubernetes_trials.py has the other tasks, the faults and a second node.
TEST_F(LabTest, KubernetesRunsATestInAPodAndLeavesNone)
{
    if (run({"sh", "-c", "command -v micromamba"}).status != 0)
        GTEST_SKIP() << "micromamba, which brings Kubernetes, is missing";
    const EmulatedLab cluster("kube-lab", 1, 800);
    ASSERT_FALSE(cluster.folder.empty()) << cluster.output();
    launcher = cluster.onDesk;
    variables["KUBECONFIG"] = cluster.folder + "/kubeconfig";
    variables["KUBECACHEDIR"] = scratch / "cache";
    variables["PATH"] = compose("%1/bin:%2", cluster.folder, environmentValue("PATH"));
    const std::string test =
        "run --json --transport kubernetes --backend tcp --ranks-per-host 2 -b 64K -e 64K --stall-timeout 90 ";

    const Json summary = ringside(test + "--image localhost/lab:1").json();
    ASSERT_EQ(summary["status"], "passed") << summary["findings"];
    EXPECT_EQ(summary["hosts"][0]["name"], "node1");
    EXPECT_EQ(summary["results"][0]["wrong"], 0);

    const Json pending = ringside(test + "--image localhost/lab:1 --hosts node1 --gpus-per-node 9 --wait 2").json();
    ASSERT_THAT(causesIn(pending), ElementsAre("pod-pending"));
    EXPECT_EQ(pending["findings"][0]["hosts"], Json({"node1"}));

    Strings list = launcher;
    list.insert(list.end(), {cluster.folder + "/bin/kubectl", "get", "pods,jobs", "--output=name"});
    EXPECT_TRUE(eventually(
        [&] {
            const Finished listed = run(list, variables);
            return listed.status == 0 && listed.out.empty();
        },
        90));
}

} // namespace
} // namespace ringside::test
