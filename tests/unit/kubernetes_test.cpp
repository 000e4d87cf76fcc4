#include "core/cluster/kubectl.h"
#include "core/cluster/slurm_containers.h"
#include "core/cluster/slurm_resources.h"
#include "core/kubernetes/manifest.h"
#include "core/kubernetes/pods.h"
#include "core/protocol/step_lines.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

using Object = ringside::Json;

Object nodeObject(const std::string& name, const std::string& patch = "{}")
{
    Object node = Object::parse(
        R"({"status": {"allocatable": {"nvidia.com/gpu": "8"}, "conditions": [{"type": "Ready", "status": "True"}]}})");
    node["metadata"]["name"] = name;
    node.merge_patch(Object::parse(patch));
    return node;
}

Profile podProfile()
{
    Profile profile;
    profile.access.transport = "kubernetes";
    profile.scheduler.image = "train:1";
    return profile;
}

Manifest manifestOn(const std::string& nodePatch, const Profile& profile = podProfile(), const Object& model = {})
{
    return valueOf(
        makeManifest("r", readNodes(Object::array({nodeObject("gpu1.example", nodePatch)}), {}, 0), model, profile));
}

std::string troubleIn(const std::string& patch)
{
    Object pod = Object::parse(
        R"({"spec": {"containers": [{"name": "proxy"}, {"name": "main", "resources": {"limits": {"nvidia.com/gpu": 8}}}]}})");
    pod.merge_patch(Object::parse(patch));
    return troubleOfPod("p", pod).value_or(HostTrouble{"none"}).cause;
}

TEST(Pods, NodesAreChosenByNameLabelOrCountAndNeverABusyOneByCount)
{
    const auto nodes =
        readNodes(Object::array({nodeObject("cpu", R"({"status": {"allocatable": null}})"),
                                 nodeObject("g1", R"({"spec": {"unschedulable": true}})"), nodeObject("g2"),
                                 nodeObject("g3", R"({"spec": {"taints": [{"key": "repair"}]}})"), nodeObject("g10"),
                                 nodeObject("g4")}),
                  gpusInUse("g2||4 4\ng4|2026-01-01T00:00:00Z|8\n||\n"), 0);
    Profile profile = podProfile();
    const auto chosen = [&] {
        const auto result = chooseNodes(nodes, profile);
        Strings names;
        for (const ClusterNode& node : result.valueOr({}))
            names.push_back(node.listed.name);
        return result ? join(names, " ") : result.error().text();
    };
    profile.scheduler.nodes = 2;
    EXPECT_EQ(chosen(), "g4 g10");
    profile.scheduler.nodes = 4;
    EXPECT_EQ(chosen(), "4 nodes were asked for, and 3 are free; g2: 8 of 8 GPUs in use; g1: cordoned");
    profile.scheduler.nodes = 0;
    profile.kubernetes.nodeSelector = "pool=a";
    EXPECT_EQ(chosen(), "cpu g1 g2 g3 g4 g10");
    profile.hosts = {{"G1"}};
    EXPECT_EQ(chosen(), "g1");
    profile.hosts = {{"g100"}};
    EXPECT_THAT(chosen(), HasSubstr("the nearest name is g10"));
}

TEST(Pods, EachHasItsNodesDevicesAndAComputeDomainInAClique)
{
    const Manifest manifest = manifestOn(R"({"metadata": {"labels": {"nvidia.com/gpu.clique": "u.1"}},
        "spec": {"taints": [{"key": "team"}, {"key": "node.kubernetes.io/disk-pressure"}]},
        "status": {"allocatable": {"rdma/ib": "1k", "rdma/none": "0", "vpc.amazonaws.com/efa": "32", "hugepages-2Mi": "5Gi"}}})");
    const Json spec = Json::parse(manifest.pods.at(0)["spec"].dump());
    const Json& container = spec["containers"][0];
    EXPECT_EQ(container["resources"]["limits"],
              Json::parse(
                  R"({"nvidia.com/gpu": "8", "rdma/ib": "1", "vpc.amazonaws.com/efa": "32", "hugepages-2Mi": "5Gi"})"));
    EXPECT_EQ(container["securityContext"]["capabilities"]["add"][0], "IPC_LOCK");
    EXPECT_EQ(container["volumeMounts"][0]["mountPath"], "/dev/shm");
    EXPECT_EQ(spec["tolerations"].size(), 2U);
    EXPECT_EQ(spec["tolerations"][1]["key"], "team");
    EXPECT_EQ(spec["hostname"], "gpu1-example");
    EXPECT_EQ(spec["resourceClaims"][0]["resourceClaimTemplateName"], "r");
    EXPECT_EQ(manifest.computeDomain["spec"]["numNodes"], 1);
    const Object owned = manifest.ownedBy("u1")["items"];
    ASSERT_EQ(owned.size(), 2U);
    EXPECT_EQ(owned[0]["metadata"]["ownerReferences"][0]["uid"], "u1");
    EXPECT_TRUE(manifestOn("{}").computeDomain.is_null());
}

TEST(Pods, ACopyHasTheJobsSetUpButNotItsIdentity)
{
    Profile profile = podProfile();
    profile.scheduler.image.clear();
    const std::string copy = manifestOn("{}", profile, Object::parse(R"({
        "metadata": {"labels": {"job-name": "llm"}, "annotations": {"k8s.v1.cni.cncf.io/networks": "rail0,rail1", "note": "secret"}},
        "spec": {"nodeName": "elsewhere", "priorityClassName": "urgent", "volumes": [{"name": "data"}, {"name": "kube-api-access-x"}],
          "containers": [{"image": "job:7", "env": [{"name": "RANK", "value": "3"}, {"name": "NCCL_IB_HCA", "value": "mlx5"}],
            "securityContext": {"readOnlyRootFilesystem": true}, "volumeMounts": [{"name": "data"}, {"name": "kube-api-access-x"}]}]}})"))
                                 .pods.at(0)
                                 .dump();
    for (const char* kept : {"job:7", "rail0,rail1", "NCCL_IB_HCA", "\"data\"", "ringside-tmp"})
        EXPECT_THAT(copy, HasSubstr(kept));
    for (const char* dropped : {"llm", "secret", "elsewhere", "urgent", "\"RANK\"", "kube-api-access", "IPC_LOCK"})
        EXPECT_THAT(copy, Not(HasSubstr(dropped)));
}

TEST(Pods, UsersTextStaysTextAndOverridesCannotMoveAPod)
{
    Profile profile = podProfile();
    profile.scheduler.image = "a\"}, {\"b\": $(HOME) #";
    profile.kubernetes.overrides =
        R"({"spec": {"hostNetwork": true, "containers": [{"resources": {"limits": {"memory": "1Gi"}}}]}})";
    const Object spec = Object::parse(manifestOn("{}", profile).asList().dump())["items"][1]["spec"];
    EXPECT_EQ(spec["containers"][0]["image"], profile.scheduler.image);
    EXPECT_EQ(spec["containers"][0]["resources"]["limits"].size(), 2U);
    EXPECT_EQ(spec["hostNetwork"], true);
    for (const char* patch : {R"({"spec": {"nodeName": "x"}})", R"({"metadata": 3})", R"({"spec": 3})",
                              R"({"spec": {"affinity": null}})"}) {
        profile.kubernetes.overrides = patch;
        EXPECT_THAT(errorOf(makeManifest("r", {{.listed = {"a"}}}, {}, profile)), HasSubstr("may not change")) << patch;
    }
}

TEST(Pods, EachWayToEndHasItsCause)
{
    const auto inState = [](const char* state) {
        return troubleIn(compose(R"({"status": {"containerStatuses": [{"name": "main", %1}]}})", state));
    };
    EXPECT_EQ(inState(R"("state": {"waiting": {"reason": "ContainerCreating"}})"), "none");
    EXPECT_EQ(inState(R"("state": {"running": {}}, "lastState": {"terminated": {"reason": "OOMKilled"}})"), "none");
    EXPECT_EQ(inState(R"("state": {"waiting": {"reason": "InvalidImageName"}})"), "pod-image-failed");
    EXPECT_EQ(inState(R"("state": {"waiting": {"reason": "CreateContainerConfigError"}})"), "pod-not-started");
    EXPECT_EQ(
        inState(
            R"("state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": {"terminated": {"reason": "OOMKilled"}})"),
        "pod-out-of-memory");
    EXPECT_EQ(inState(R"("state": {"terminated": {"reason": "Error", "exitCode": 1}})"), "pod-ended");
    EXPECT_EQ(troubleIn(R"({"status": {"phase": "Failed", "reason": "Evicted"}})"), "pod-evicted");
    EXPECT_EQ(troubleIn(R"({"status": {"phase": "Failed", "reason": "UnexpectedAdmissionError"}})"), "pod-not-started");
    EXPECT_EQ(troubleIn(R"({"metadata": {"deletionTimestamp": "t"}})"), "pod-deleted");
    EXPECT_EQ(
        complaintOf("Warning: would violate\nError: pods \"a\" is forbidden\nError: pods \"b\" is invalid\n", "a\""),
        "Error: pods \"a\" is forbidden");
}

TEST(Pods, AJobIsFoundByAnyOperatorsLabelWithoutItsLauncher)
{
    const Object pods = Object::parse(R"([
        {"metadata": {"name": "j-launcher", "labels": {"training.kubeflow.org/job-name": "j", "training.kubeflow.org/job-role": "launcher"}}},
        {"metadata": {"name": "j-worker-10", "labels": {"training.kubeflow.org/job-name": "j"}}},
        {"metadata": {"name": "j-worker-2", "ownerReferences": [{"name": "j"}]}}, {"metadata": {"name": "j2-0", "labels": {"job-name": "j2"}}}])");
    Strings names;
    std::ranges::transform(podsOfJob(pods, "mpijob/j"), std::back_inserter(names), objectName);
    EXPECT_THAT(names, ElementsAre("j-worker-2", "j-worker-10"));
}

TEST(SlurmImages, EachRuntimeGetsTheImageInItsOwnSpelling)
{
    Profile profile;
    const auto spelled = [&](const char* image, bool pyxis) {
        profile.scheduler.image = image;
        const ContainerWords container = containerWords(profile, pyxis, true);
        return container.srunOptions.empty() ? container.program.end()[-2] : container.srunOptions.front();
    };
    EXPECT_EQ(spelled("registry.example/a/b:1", true), "--container-image=registry.example#a/b:1");
    EXPECT_EQ(spelled("team/b:1.0", true), "--container-image=team/b:1.0");
    EXPECT_EQ(spelled("/x.y/b.sqsh", true), "--container-image=/x.y/b.sqsh");
    EXPECT_EQ(spelled("/x/b.sif", true), "/x/b.sif");
    EXPECT_EQ(spelled("registry.example#a/b:1", false), "docker://registry.example/a/b:1");
}

TEST(SlurmImages, NodesAreListedByPartitionAndTasksByRange)
{
    const ClusterListing listing =
        listingOfNodes("a gpu* idle gpu:h100:8(S:0-1)\nb gpu* drained gpu:8\nb debug drained gpu:8\n", "");
    EXPECT_THAT(listing.partitions, ElementsAre("gpu", "debug"));
    ASSERT_EQ(listing.nodes.size(), 2U);
    EXPECT_EQ(listing.nodes[0].gpus, 8);
    EXPECT_EQ(listing.nodes[1].obstacle.text(), "drained");
    EXPECT_EQ(taskRanges({0, 1, 2, 7, 9, 10}), "0-2,7,9-10");
    EXPECT_TRUE(rangesHold("0-2,7,9-10", 7) && rangesHold("0-2,7,9-10", 10) && !rangesHold("0-2,7,9-10", 8));
}

} // namespace
} // namespace ringside::test
