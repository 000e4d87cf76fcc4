#pragma once

#include "core/config/library.h"

#include <QTranslator>

namespace ringside {

// While it lives, tr() and core's sentences are in the language that the window's settings name.
class Translators {
public:
    explicit Translators(const Library& library);
    ~Translators();
    Translators(const Translators&) = delete;
    Translators& operator=(const Translators&) = delete;

private:
    std::unique_ptr<QTranslator> m_own;
    QTranslator m_qt; // for the standard dialogs and buttons
};

} // namespace ringside
