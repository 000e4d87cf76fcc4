#include "core/base/phrase.h"

namespace ringside {

std::string Phrase::fill(std::string_view translatedPattern) const
{
    std::string out;
    for (std::size_t i = 0; i < translatedPattern.size(); ++i) {
        const char next = i + 1 < translatedPattern.size() ? translatedPattern[i + 1] : '\0';
        const auto index = static_cast<std::size_t>(next - '1');
        if (translatedPattern[i] == '%' && next >= '1' && next <= '9' && index < arguments.size()) {
            out += arguments[index];
            ++i;
        } else {
            out += translatedPattern[i];
        }
    }
    return out;
}

} // namespace ringside
