#include "agent/backends/tcp/path_tester.h"
#include "agent/backends/tcp/sockets.h"
#include "agent/services/service.h"

namespace ringside {

// Serves other hosts' tests until it is killed, since they may be slower than its own.
Status serve(const OpenPaths& order, Orders& orders)
{
    auto listener = listenAt(order.address);
    RS_TRY(reply(PathsOpen{listener ? listener->endpoint : ""}));
    PathTester tester(RS_TRY(std::move(listener)).socket, order.address, order.token);
    const DeskMessage next = RS_TRY(orders.next());
    if (const auto* targets = std::get_if<TryPaths>(&next))
        RS_TRY(reply(PathsTried{tester.test(targets->endpoints)}));
    for (;;)
        tester.turn();
}

} // namespace ringside
