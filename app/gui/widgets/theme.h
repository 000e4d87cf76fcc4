#pragma once

#include "core/model/events.h"

#include <QColor>
#include <QIcon>

class QPalette;
class QWidget;

namespace ringside {

enum class Theme { System, Light, Dark };
void applyTheme(Theme theme);

enum class Tone { Plain, Faint, Good, Warning, Alarm };
// For the application's current palette.
QColor colourOf(Tone tone);
QColor seriesColour(std::size_t index, const QPalette& palette);
Tone toneOf(RunStatus status);
void setTone(QWidget* widget, Tone tone);

// An icon of resources/icons. It is drawn when needed, so it follows the theme and the screen's density.
QIcon icon(const char* name, Tone tone = Tone::Plain);
QIcon iconOf(RunStatus status);
QIcon iconOf(HostStage stage);

} // namespace ringside
