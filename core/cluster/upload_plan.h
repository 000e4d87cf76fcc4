#pragma once

#include "core/base/posix.h"
#include "core/base/units.h"

#include <list>
#include <mutex>

namespace ringside {

// Decides which of the hosts that lack the agent get it from the desk, and which from one another. The threads of
// all hosts share it.
class UploadPlan {
public:
    struct Supply {
        bool offers = false; // it passes the agent on before it starts its own
        Strings peers;       // ADDRESS/PORT; the desk uploads when none of them delivers
    };

    // One host's part, from its login until its agent runs or it fails.
    class Place {
    public:
        explicit Place(UploadPlan& plan);
        ~Place();
        Place(const Place&) = delete;
        Place& operator=(const Place&) = delete;

        // Nothing while the host should wait for another's upload.
        std::optional<Supply> supply(const std::string& machine);
        void noteOffer(Strings endpoints);
        // True once: nobody else is about to fetch from this host.
        bool endOffer();
        [[nodiscard]] const std::string& token() const { return m_plan.m_token; }

    private:
        enum class Step { Arriving, Waiting, Leading, Fetching, Offering, Done };

        [[nodiscard]] std::vector<Place*> othersAt(Step step) const;

        UploadPlan& m_plan;
        std::list<Place*>::iterator m_entry;
        Step m_step = Step::Arriving;
        Clock::time_point m_since;
        std::string m_machine;
        bool m_willOffer = false;
        Strings m_endpoints;
    };

private:
    const std::string m_token = randomHex(16);
    std::mutex m_lock;
    std::list<Place*> m_places;
    std::size_t m_fetches = 0;
    int m_failedLeads = 0;
    Clock::time_point m_lastFetch;
    Clock::time_point m_lastLeft;
};

} // namespace ringside
