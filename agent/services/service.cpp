#include "agent/services/service.h"

#include "core/base/posix.h"

#include <cstdio>

namespace ringside {

Result<DeskMessage> Orders::next()
{
    while (m_buffer.find('\n') == std::string::npos)
        if (!readSome(controlFd, m_buffer))
            return fail("the supervisor is gone");
    const std::size_t end = m_buffer.find('\n');
    auto message = decodeDeskMessage(std::string_view(m_buffer).substr(0, end));
    m_buffer.erase(0, end + 1);
    return message;
}

Status reply(const AgentMessage& message)
{
    return writeAll(controlFd, encode(message));
}

int runService()
{
    setvbuf(stdout, nullptr, _IOLBF, 0); // a rank that is killed must not take its last lines along
    Orders orders;
    const auto start = [&]<class Order>(const Order& order) {
        if constexpr (requires { Order::starts; })
            return serve(order, orders) ? 0 : 1;
        else
            return 1;
    };
    const auto first = orders.next();
    return first ? std::visit(start, *first) : 1;
}

} // namespace ringside
