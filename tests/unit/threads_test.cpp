#include "core/base/threads.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

TEST(Threads, AnExceptionBecomesAnError)
{
    std::string seen;
    startThread([](const std::stop_token&) { throw std::length_error("too long"); },
                [&](const Error& error) { seen = error.text(); })
        .join();
    EXPECT_EQ(seen, "an internal error: too long");
    EXPECT_THAT(errorOf(catching([]() -> Status { throw 1; })), HasSubstr("unknown exception"));
}

} // namespace
} // namespace ringside::test
