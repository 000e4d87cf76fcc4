#pragma once

#include "core/base/phrase.h"

#include <optional>
#include <utility>
#include <variant>

namespace ringside {

struct Error {
    Phrase message;
    [[nodiscard]] std::string text() const { return message.text(); }
};

template <class... Arguments>
Error fail(std::string_view pattern, const Arguments&... arguments)
{
    return {phrase(pattern, arguments...)};
}

// Puts the place (a file and line, a flag, a host) in front of the cause.
inline Error at(std::string_view place, const Error& error)
{
    return fail("%1: %2", place, error.message);
}

// A value, or the reason there is none.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : m_value(std::move(value)) {}
    Result(Error error) : m_error(std::move(error)) {}

    explicit operator bool() const { return m_value.has_value(); }
    T& operator*() { return m_value.value(); }
    const T& operator*() const { return m_value.value(); }
    T* operator->() { return &m_value.value(); }
    const T* operator->() const { return &m_value.value(); }
    // Unlike std::move's, this result may be left unused.
    T&& take() { return std::move(m_value.value()); }
    [[nodiscard]] T valueOr(T fallback) const { return m_value.value_or(std::move(fallback)); }
    [[nodiscard]] const Error& error() const { return m_error; }

private:
    std::optional<T> m_value;
    Error m_error;
};

using Status = Result<std::monostate>;
inline constexpr std::monostate success{};

template <class... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};
template <class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

} // namespace ringside

// Yields the value of a Result, or returns its error from the calling function.
#define RS_TRY(...) RS_TRY_NUMBERED(__COUNTER__, __VA_ARGS__)
// The number gives nested uses different names.
#define RS_TRY_NUMBERED(number, ...) RS_TRY_AS(number, __VA_ARGS__)
#define RS_TRY_AS(number, ...)                                                                                         \
    __extension__({                                                                                                    \
        auto rsResult##number = (__VA_ARGS__);                                                                         \
        if (!rsResult##number)                                                                                         \
            return rsResult##number.error();                                                                           \
        rsResult##number.take();                                                                                       \
    })
