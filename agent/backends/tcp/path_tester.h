#pragma once

#include "core/protocol/messages.h"

#include <list>

namespace ringside {

// Tests TCP paths to other hosts while it answers theirs. A caller sends the token and then a large block, and each is
// acknowledged with one byte, so a path that carries only small packets shows as such.
class PathTester {
public:
    PathTester(Fd listener, std::string address, std::string token)
        : m_listener(std::move(listener)), m_address(std::move(address)), m_token(std::move(token))
    {
    }

    // Returns when every test has ended, or nothing has moved for a while.
    std::vector<PathResult> test(const Strings& endpoints);
    // Waits briefly and does what can be done. True when one of this host's own tests got further.
    bool turn();

private:
    struct Call {
        Fd socket;
        std::string unsent;
        std::string acknowledgements;
        PathResult result{PathState::NoConnection, "no answer"};
    };
    struct Answer {
        Fd socket;
        std::string received;
        std::size_t acknowledged = 0;
    };

    [[nodiscard]] int unacknowledgedBytes() const;
    static bool advance(Call& call);
    void advance(Answer& answer) const;

    Fd m_listener;
    std::string m_address;
    std::string m_token;
    std::vector<Call> m_calls;
    std::list<Answer> m_answers;
};

} // namespace ringside
