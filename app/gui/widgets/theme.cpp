#include "app/gui/widgets/theme.h"

#include "core/base/resources.h"
#include "core/report/drawing.h"

#include <QSvgRenderer>
#include <QtWidgets>

namespace ringside {
namespace {

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

QPalette makePalette(bool dark)
{
    const QColor window(dark ? "#262a2f" : "#f3f4f6");
    const QColor ink(dark ? "#e6edf3" : "#1c2128");
    const QColor faint(dark ? "#8b949e" : "#79818a");
    QPalette palette(dark ? QColor("#343a41") : window, window);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, ink);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::Base, dark ? QColor("#1b1e22") : QColor(Qt::white));
    palette.setColor(QPalette::AlternateBase, QColor(dark ? "#21252a" : "#f7f8fa"));
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Highlight, QColor("#1f6fb2"));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(dark ? "#6cb6ff" : "#0b5cad"));
    return palette;
}

class TonedIcon final : public QIconEngine {
public:
    TonedIcon(const char* name, Tone tone) : m_name(name), m_tone(tone) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor colour =
            mode == QIcon::Selected ? QColor(Qt::white) : colourOf(mode == QIcon::Disabled ? Tone::Faint : m_tone);
        const std::string svg =
            replaceAll(resource(compose("icons/%1.svg", m_name)), "currentColor", colour.name().toStdString());
        QSvgRenderer(QByteArray::fromStdString(svg)).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        return image;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new TonedIcon(m_name, m_tone); }

private:
    const char* m_name;
    Tone m_tone;
};

// Fusion outlines a check box with a darker window colour, which a dark theme cannot show.
class OutlinedFusion final : public QProxyStyle {
public:
    OutlinedFusion() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox || !isDark(QApplication::palette()))
            return;
        painter->save();
        painter->setPen(colourOf(Tone::Faint));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

constexpr const char* toneProperty = "ringsideTone";

} // namespace

void applyTheme(Theme theme)
{
    static const QPalette system = QApplication::palette();
    if (dynamic_cast<OutlinedFusion*>(QApplication::style()) == nullptr)
        QApplication::setStyle(new OutlinedFusion);
    QApplication::setPalette(makePalette(theme == Theme::System ? isDark(system) : theme == Theme::Dark));
    QToolTip::setPalette(QApplication::palette());
    for (QWidget* widget : QApplication::allWidgets())
        if (const QVariant tone = widget->property(toneProperty); tone.isValid())
            setTone(widget, static_cast<Tone>(tone.toInt()));
}

QColor colourOf(Tone tone)
{
    const QPalette palette = QApplication::palette();
    const std::array light{"", "#5f6872", "#067647", "#8a5a00", "#c4320a"};
    const std::array dark{"", "#9aa4ae", "#4ac68a", "#e3b341", "#ff8a65"};
    return tone == Tone::Plain ? palette.color(QPalette::Text)
                               : QColor((isDark(palette) ? dark : light).at(static_cast<std::size_t>(tone)));
}

QColor seriesColour(std::size_t index, const QPalette& palette)
{
    const QColor colour(seriesColours.at(index % seriesColours.size()));
    return isDark(palette) ? colour.lighter(125) : colour;
}

Tone toneOf(RunStatus status)
{
    constexpr std::array tones{Tone::Plain, Tone::Good, Tone::Alarm, Tone::Alarm, Tone::Warning, Tone::Warning};
    return tones.at(static_cast<std::size_t>(status));
}

void setTone(QWidget* widget, Tone tone)
{
    QPalette palette;
    palette.setColor(QPalette::WindowText, colourOf(tone));
    palette.setColor(QPalette::Text, colourOf(tone));
    widget->setProperty(toneProperty, static_cast<int>(tone));
    widget->setPalette(palette);
}

QIcon icon(const char* name, Tone tone)
{
    return QIcon(new TonedIcon(name, tone));
}

QIcon iconOf(RunStatus status)
{
    constexpr std::array names{"busy", "passed", "failed", "failed", "warning", "warning"};
    return icon(names.at(static_cast<std::size_t>(status)), toneOf(status));
}

QIcon iconOf(HostStage stage)
{
    if (stage == HostStage::Waiting || stage == HostStage::Finished) // taking part is no verdict
        return icon("idle", Tone::Faint);
    if (stage == HostStage::Ready)
        return iconOf(RunStatus::Passed);
    return iconOf(stage == HostStage::Failed ? RunStatus::Failed : RunStatus::Running);
}

} // namespace ringside
