#pragma once

#include <array>
#include <string_view>

namespace ringside {

// A test that takes one look-up, for loops that visit every byte.
class CharacterSet {
public:
    explicit constexpr CharacterSet(std::string_view members)
    {
        for (const char member : members)
            m_has.at(static_cast<unsigned char>(member)) = true;
    }
    bool operator()(char c) const { return m_has[static_cast<unsigned char>(c)]; }

private:
    std::array<bool, 256> m_has{};
};

} // namespace ringside
