#pragma once

#include <optional>
#include <string>

namespace ringside {

// What the user has pointed at. Every view narrows itself to it.
struct Selection {
    struct Span {
        double fromSeconds = 0;
        double toSeconds = 0;

        [[nodiscard]] bool holds(double seconds) const { return fromSeconds <= seconds && seconds <= toSeconds; }
        bool operator==(const Span&) const = default;
    };

    std::string host;
    std::string part; // "gpu5", "mlx5_3"
    int rank = -1;
    std::optional<Span> span;

    [[nodiscard]] bool namesPlace() const { return !host.empty() || rank >= 0; }
    [[nodiscard]] bool empty() const { return !namesPlace() && !span; }
    [[nodiscard]] bool samePlace(const Selection& other) const
    {
        return host == other.host && part == other.part && rank == other.rank;
    }
    bool operator==(const Selection&) const = default;
};

} // namespace ringside
