#include "core/base/phrase.h"

#include <atomic>

namespace ringside {
namespace {

std::atomic<const Dictionary*> chosenDictionary = nullptr;

std::string fill(std::string_view pattern, std::size_t count, const auto& argumentAt)
{
    std::string out;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const char next = i + 1 < pattern.size() ? pattern[i + 1] : '\0';
        const auto index = static_cast<std::size_t>(next - '1');
        if (pattern[i] == '%' && next >= '1' && next <= '9' && index < count) {
            out += argumentAt(index);
            ++i;
        } else {
            out += pattern[i];
        }
    }
    return out;
}

} // namespace

void useDictionary(const Dictionary* dictionary)
{
    chosenDictionary = dictionary;
}

std::string_view lookUp(std::string_view english)
{
    const Dictionary* dictionary = chosenDictionary;
    if (dictionary == nullptr)
        return english;
    const auto found = dictionary->find(english);
    return found != dictionary->end() ? found->second : english;
}

std::string Phrase::text() const
{
    return fill(pattern, arguments.size(), [&](std::size_t index) -> const std::string& { return arguments[index]; });
}

std::string Phrase::local() const
{
    return fill(lookUp(pattern), arguments.size(), [&](std::size_t index) {
        return index < nested.size() && !nested[index].empty() ? nested[index].local() : arguments[index];
    });
}

} // namespace ringside
