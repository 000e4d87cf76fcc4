#pragma once

#include "core/cluster/attempt.h"
#include "core/cluster/relay_link.h"
#include "core/config/profile.h"

namespace ringside {

// What each task runs before its shell, so that the end of one that never starts an agent is seen.
Strings stepWrapper();

// The agents of many nodes, behind one srun.
class SlurmStep {
public:
    // Returns when each task has an agent or has ended. It fails when they cannot go on together.
    static Result<std::unique_ptr<SlurmStep>> start(std::unique_ptr<Stream> srun, int tasks, const Profile& profile,
                                                    Attempt& attempt);

    // Null for a node whose task has ended.
    [[nodiscard]] std::unique_ptr<Stream> openAgent(const std::string& node) const;
    [[nodiscard]] std::string lastWordsOn(const std::string& node) const;

    struct Task {
        std::string node;
        std::string wanted; // the machine whose agent it waits for
        std::string said;
        bool ready = false;
        bool ended = false;
    };

private:
    std::vector<Task> m_tasks;
    std::unique_ptr<RelayLink> m_link;
};

} // namespace ringside
