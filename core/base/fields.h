#pragma once

#include <array>
#include <string>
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

// A field's type decides how it is redacted. A plain string is searched for secrets and names.
template <class Kind>
struct TextOf : std::string {
    using std::string::string;
    using std::string::operator=;
    TextOf(std::string text) : std::string(std::move(text)) {}
};

// From a fixed vocabulary, such as a cause's id, and never changed.
using Keyword = TextOf<struct KeywordKind>;
// Left out of an anonymous report.
using Identifying = TextOf<struct IdentifyingKind>;
// A profile as YAML, which is redacted setting by setting.
using ProfileText = TextOf<struct ProfileKind>;

} // namespace ringside
