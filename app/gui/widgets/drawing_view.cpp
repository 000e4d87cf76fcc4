#include "app/gui/widgets/drawing_view.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"

#include <QtWidgets>

namespace ringside {
namespace {

constexpr double margin = 10;

QRectF rectOf(const Drawing::Box& box)
{
    return {box.x, box.y, box.width, box.height};
}

} // namespace

DrawingView::DrawingView(std::function<Drawing(double)> draw, QString emptyText)
    : m_draw(std::move(draw)), m_emptyText(std::move(emptyText))
{
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // or its coming and going would change the layout
    setWidget(new QWidget);
}

QTransform DrawingView::transform() const
{
    const double scale = std::max(1.0, QFontInfo(font()).pixelSize() / 12.0);
    return QTransform::fromTranslate(margin, margin).scale(scale, scale);
}

void DrawingView::refresh()
{
    if (!isVisible())
        return;
    m_drawing = m_draw((viewport()->width() - 2 * margin) / transform().m11());
    widget()->setMinimumHeight(static_cast<int>(m_drawing.height * transform().m11() + 2 * margin));
    widget()->update();
}

void DrawingView::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    refresh();
}

void DrawingView::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    refresh();
}

bool DrawingView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == widget() && event->type() == QEvent::Paint) {
        paintCanvas(static_cast<QPaintEvent*>(event)->rect());
        return true;
    }
    if (watched == widget() && event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QPointF point = transform().inverted().map(QPointF(help->pos()));
        std::string tip;
        for (const Drawing::Box& box : m_drawing.boxes)
            tip = rectOf(box).contains(point) ? box.tip : tip; // the last is on top
        QToolTip::showText(help->globalPos(), plainTip(qs(tip)), widget());
        return true;
    }
    return QScrollArea::eventFilter(watched, event);
}

QColor DrawingView::colourFor(const std::string& name) const
{
    if (const auto* series = std::ranges::find(seriesColours, std::string_view(name)); series != seriesColours.end())
        return seriesColour(static_cast<std::size_t>(series - seriesColours.begin()), palette());
    if (name.starts_with('#'))
        return {name.c_str()};
    if (name.empty() || name == "card")
        return name.empty() ? QColor(Qt::transparent) : palette().color(QPalette::AlternateBase);
    return colourOf(name == "alarm" ? Tone::Alarm : name == "faint" ? Tone::Faint : Tone::Plain);
}

void DrawingView::paintCanvas(const QRect& exposed)
{
    QPainter painter(widget());
    painter.fillRect(exposed, palette().base());
    if (m_drawing.empty()) {
        painter.setPen(colourOf(Tone::Faint));
        painter.drawText(widget()->rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(transform());
    const QRectF visible = transform().inverted().mapRect(QRectF(exposed)).adjusted(-400, -20, 400, 20);
    for (const Drawing::Box& box : m_drawing.boxes) {
        if (!visible.intersects(rectOf(box)))
            continue;
        const double radius = box.stroke.empty() ? 0 : 4;
        painter.setPen(colourFor(box.stroke));
        painter.setBrush(colourFor(box.fill));
        painter.drawRoundedRect(rectOf(box), radius, radius);
    }
    QFont face = font();
    face.setPixelSize(static_cast<int>(Drawing::fontSize));
    for (const Drawing::Label& label : m_drawing.labels) {
        if (!visible.contains(label.x, label.y))
            continue;
        face.setBold(label.bold);
        painter.setFont(face);
        painter.setPen(colourFor(label.colour));
        painter.drawText(QRectF(label.x, label.y, 0, 0),
                         Qt::TextDontClip | Qt::AlignVCenter | (label.centred ? Qt::AlignHCenter : Qt::AlignLeft),
                         qs(label.text));
    }
}

} // namespace ringside
