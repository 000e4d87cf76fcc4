#pragma once

#include "core/base/json_codec.h"
#include "core/cluster/stream.h"

#include <stop_token>

namespace ringside {

// The user's kubectl, which holds their credentials. An empty context or namespace is its current one.
struct Kubectl {
    std::string context;
    std::string space;

    [[nodiscard]] Strings command(const Strings& words) const;
    // Both outputs, since it may do only part of a list.
    Result<Traffic> run(const Strings& words, const std::stop_token& stop, const std::string& input = {},
                        double seconds = 60) const;
    // Fails with its complaint when it prints nothing else.
    Result<std::string> output(const Strings& words, const std::stop_token& stop, const std::string& input = {},
                               double seconds = 60) const;
    // The `items` of a `get`.
    Result<Json> items(Strings words, const std::stop_token& stop, double seconds = 60) const;
    // Each right is the words of `auth can-i`, and is returned as they are typed.
    Result<Strings> missingRights(const std::vector<Strings>& rights, const std::stop_token& stop) const;
    // So that a `kubectl config use-context` in another terminal cannot move a run to another cluster.
    void pinContext(const std::stop_token& stop);
};

// The last error among kubectl's warnings and log lines, or the last that mentions `about`.
std::string complaintOf(const std::string& errors, const std::string& about = {});

} // namespace ringside
