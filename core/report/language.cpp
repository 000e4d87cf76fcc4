#include "core/report/language.h"

#include "core/base/posix.h"
#include "core/base/resources.h"

#include <mutex>
#include <pugixml.hpp>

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
    pugi::xml_document document;
    document.load_buffer(xml.data(), xml.size());
    for (const pugi::xml_node context : document.child("TS").children("context"))
        for (const pugi::xml_node message : context.children("message"))
            if (const pugi::xml_node translation = message.child("translation");
                translation.attribute("type").empty() && !translation.text().empty())
                dictionary[message.child_value("source")] = translation.child_value();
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
