#pragma once

// Reads the API's objects, in which any field may be absent.

#include "core/base/json_codec.h"
#include "core/base/text.h"

namespace ringside {

using Keys = std::initializer_list<std::string_view>;

// Null when a key is absent, which a loop takes for an empty list.
inline const Json& valueAt(const Json& object, Keys keys)
{
    static const Json absent;
    const Json* place = &object;
    for (const std::string_view key : keys) {
        const auto found = place->find(std::string(key));
        if (found == place->end())
            return absent;
        place = &*found;
    }
    return *place;
}

inline std::string textAt(const Json& object, Keys keys)
{
    const Json& value = valueAt(object, keys);
    return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

inline int countAt(const Json& object, Keys keys)
{
    return static_cast<int>(std::clamp<std::int64_t>(parseInteger(textAt(object, keys)).value_or(0), 0, 1 << 20));
}

inline const Json& itemWith(const Json& list, std::string_view key, std::string_view value)
{
    for (const Json& item : list)
        if (textAt(item, {key}) == value)
            return item;
    return valueAt(list, {""});
}

inline std::string objectName(const Json& object)
{
    return textAt(object, {"metadata", "name"});
}

inline constexpr const char* gpuResource = "nvidia.com/gpu";

} // namespace ringside
