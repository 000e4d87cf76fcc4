#include "app/gui/widgets/translators.h"

#include "app/gui/widgets/qt_support.h"
#include "core/report/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QSettings>

namespace ringside {
namespace {

// Reads the same dictionary as the report, which is made without Qt.
class DictionaryTranslator final : public QTranslator {
public:
    [[nodiscard]] bool isEmpty() const override { return false; }

    QString translate(const char* /*context*/, const char* source, const char* /*disambiguation*/,
                      int /*count*/) const override
    {
        const std::string_view found = lookUp(source);
        return found.data() != source ? qs(found) : QString();
    }
};

} // namespace

Translators::Translators(const Library& library) : m_own(std::make_unique<DictionaryTranslator>())
{
    const QSettings settings(qs((library.configFolder() / "window.ini").string()), QSettings::IniFormat);
    if (!chooseLanguage(settings.value("window/language", "system").toString().toStdString()))
        std::ignore = chooseLanguage("system");
    QCoreApplication::installTranslator(m_own.get());
    if (m_qt.load("qtbase_" + qs(chosenLanguage()), QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&m_qt);
}

Translators::~Translators()
{
    std::ignore = chooseLanguage("en");
}

} // namespace ringside
