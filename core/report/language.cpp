#include "core/report/language.h"

#include "core/base/posix.h"
#include "core/base/resources.h"

#include <mutex>

namespace ringside {
namespace {

constexpr std::string_view filePrefix = "../translations/ringside_";

struct Choice {
    std::mutex lock;
    std::string language = "en";
    std::map<std::string, Dictionary> loaded; // never dropped, since another thread may be reading
};

Choice& choice()
{
    static Choice only;
    return only;
}

std::string between(std::string_view text, std::string_view open, std::string_view close)
{
    const std::size_t start = text.find(open);
    const std::size_t end = start == std::string_view::npos ? start : text.find(close, start);
    std::string content(end == std::string_view::npos ? ""
                                                      : text.substr(start + open.size(), end - start - open.size()));
    for (const auto& [entity, character] :
         {std::pair("&lt;", "<"), {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}, {"&amp;", "&"}})
        content = replaceAll(content, entity, character);
    return content;
}

// By gettext's rules: LANGUAGE counts only when the locale is not C.
std::string systemLanguage()
{
    std::string locale;
    for (const char* name : {"LANG", "LC_MESSAGES", "LC_ALL"})
        locale = environmentValue(name).empty() ? locale : environmentValue(name);
    const bool plain = locale.empty() || locale == "POSIX" || locale == "C" || locale.starts_with("C.");
    for (const std::string& wanted : splitWords(plain ? "" : environmentValue("LANGUAGE") + ":" + locale, ":")) {
        const std::string name = wanted.substr(0, wanted.find_first_of(".@"));
        for (const std::string& language : languages())
            if (name == language || name + "_" == language.substr(0, 3) || name.starts_with(language + "_") ||
                (name == "zh_SG" && language == "zh_CN"))
                return language;
    }
    return "en";
}

} // namespace

Dictionary readLinguistFile(std::string_view xml)
{
    Dictionary dictionary;
    for (std::size_t at = xml.find("<message"); at != std::string_view::npos; at = xml.find("<message", at + 1)) {
        const std::string_view message = xml.substr(at, xml.find("</message>", at) - at);
        if (std::string translation = between(message, "<translation>", "</translation>"); !translation.empty())
            dictionary[between(message, "<source>", "</source>")] = std::move(translation);
    }
    return dictionary;
}

Strings languages()
{
    Strings names{"en"};
    for (const Resource& file : allResources())
        if (file.path.starts_with(filePrefix))
            names.emplace_back(file.path.substr(filePrefix.size(), file.path.rfind('.') - filePrefix.size()));
    return names;
}

Status chooseLanguage(const std::string& language)
{
    const std::string name = language == "system" ? systemLanguage() : language;
    if (!has(languages(), name))
        return fail("there is no language '%1'; the choices are system, %2", excerpt(language),
                    join(languages(), ", "));
    const std::scoped_lock lock(choice().lock);
    if (!choice().loaded.contains(name))
        choice().loaded[name] = readLinguistFile(resource(compose("%1%2.ts", filePrefix, name)));
    choice().language = name;
    useDictionary(&choice().loaded[name]);
    return success;
}

std::string chosenLanguage()
{
    const std::scoped_lock lock(choice().lock);
    return choice().language;
}

} // namespace ringside
