#include "tests/window/lab_driver.h"

namespace ringside::test {
namespace {

using WindowCluster = LabWindowTest;

TEST_F(WindowCluster, SlurmNodesAreTickedFromItsOwnListAndTested)
{
    useLab(4);
    const std::string settings = scratch / "slurm/slurm.conf";
    Strings start = lab->onDesk();
    start.insert(start.end(), {sourcePath("tests/tools/slurm"), scratch / "slurm", lab->sshConfig(), "3"});
    ASSERT_EQ(run(start).status, 0);
    valueOf(writeFileAtomically(lab->home(4) + "/.profile", "export SLURM_CONF=" + settings));
    inDialog([&] { click(*window, "pickCluster"); },
             [&](QDialog& dialog) {
                 child<QComboBox>(dialog, "kind").setCurrentText("Slurm");
                 child<QComboBox>(dialog, "login").setEditText("node4");
                 click(dialog, "reload");
                 auto& nodes = child<QTreeWidget>(dialog, "nodes");
                 EXPECT_TRUE(soon([&] { return nodes.topLevelItemCount() == 3; }))
                     << child<QLabel>(dialog, "state").text().toStdString();
                 EXPECT_EQ(child<QComboBox>(dialog, "partition").itemText(0), "gpu");
                 click(dialog, "tickFree");
                 if (QTreeWidgetItem* second = nodes.topLevelItem(1))
                     second->setCheckState(0, Qt::Unchecked);
                 photograph(dialog, "cluster");
                 accept(dialog);
             });
    runTest();
    EXPECT_EQ(window->shownRun().status, RunStatus::Passed) << verdict();
    EXPECT_THAT(window->shownRun().start.hosts, ElementsAre("node1", "node3"));
}

} // namespace
} // namespace ringside::test
