#pragma once

#include <array>
#include <string_view>

namespace ringside {

// Calls visit(key, member) for each. `keys` is "a, b, c".
void visitFields(std::string_view keys, auto&& visit, auto&... members)
{
    const auto nextKey = [&keys] {
        const std::string_view key = keys.substr(0, keys.find(','));
        keys.remove_prefix(std::min(keys.size(), key.size() + 2));
        return key;
    };
    (visit(nextKey(), members), ...);
}

template <class T>
concept HasFields = requires
{
    T::listsFields;
};

// Gives each member of a struct, in order, the key that it is saved under. A member that is left out does not
// compile, so none can escape saving or redaction.
// clang-format off
#define RS_FIELDS(...)                                                                                                 \
    static constexpr bool listsFields = true;                                                                          \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"")                                      \
    static void fields(auto& self, auto&& visitor)                                                                     \
    {                                                                                                                  \
        auto& [__VA_ARGS__] = self;                                                                                    \
        visitFields(#__VA_ARGS__, visitor, __VA_ARGS__);                                                               \
    }                                                                                                                  \
    _Pragma("GCC diagnostic pop")
// clang-format on

} // namespace ringside
