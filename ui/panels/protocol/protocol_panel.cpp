#include "ui/panels/protocol/protocol_panel.h"

#include "ui/kit/tables.h"
#include "ui/kit/text.h"
#include "ui/panels/protocol/connect_dialog.h"
#include "ui/panels/protocol/traffic_model.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace minikafka::ui {
namespace {

/// In a wide panel a line has three columns. In a narrow one they stand under each other.
class TrafficDelegate final : public QStyledItemDelegate {
public:
    TrafficDelegate(const Theme& theme, const TrafficModel& lines, QListView* list)
        : QStyledItemDelegate(list)
        , m_theme(theme)
        , m_lines(lines)
        , m_list(list)
    {
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override
    {
        const auto [head, asked, answer] = placesOf(m_lines.rowAt(index.row()));
        return {60, qRound(std::max({head.bottom(), asked.bottom(), answer.bottom()})) + (isWide() ? 4 : 7)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = m_theme.colours();
        const wire::TrafficLine& line = m_lines.rowAt(index.row());
        const auto [head, asked, answer] = placesOf(line);
        painter->save();
        painter->fillRect(QRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1),
                          option.state.testFlag(QStyle::State_HasFocus) ? colours.link : colours.border);
        painter->translate(option.rect.topLeft());

        const QString request = oneLine(line.request) + (line.times > 1 ? " ×" + number(line.times) : "");
        painter->setFont(Theme::font(pixels(), QFont::DemiBold));
        painter->setPen(line.isRoutine ? colours.muted : colours.text);
        painter->drawText(head, Qt::AlignLeft, request);
        const QRectF rest = head.adjusted(QFontMetricsF(painter->font()).horizontalAdvance(request) + 8, 0, 0, 0);
        painter->setFont(Theme::font(pixels()));
        painter->setPen(colours.muted);
        painter->drawText(
            rest, Qt::AlignRight,
            QFontMetricsF(painter->font()).elidedText(oneLine(line.client), Qt::ElideMiddle, rest.width()));

        painter->setPen(line.isRoutine ? colours.muted : colours.text);
        painter->drawText(asked, wrapped, oneLine(line.asked));
        painter->setPen(line.isFault          ? colours.danger
                        : line.answer.empty() ? colours.warning
                        : line.isRoutine      ? colours.muted
                                              : colours.good);
        painter->drawText(answer, wrapped, answerOf(line));
        painter->restore();
    }

private:
    static constexpr int wrapped = Qt::TextWordWrap;

    static QString answerOf(const wire::TrafficLine& line)
    {
        return "→ " + (line.answer.empty() ? "The answer is held back." : oneLine(line.answer));
    }
    [[nodiscard]] bool isWide() const { return m_list->width() >= 560; }
    [[nodiscard]] double pixels() const { return m_list->width() >= 1'100 ? 15 : 12; }

    [[nodiscard]] std::array<QRectF, 3> placesOf(const wire::TrafficLine& line) const
    {
        const QFontMetricsF metrics(Theme::font(pixels()));
        const double width = m_list->width() - 14;
        const auto place = [&](double x, double y, double room, const QString& text) {
            return QRectF(x, y, room,
                          text.isEmpty() ? 0 : metrics.boundingRect(QRectF(0, 0, room, 0), wrapped, text).height());
        };
        if (isWide()) {
            return {place(0, 3, width * 0.25, "x"), place(width * 0.27, 3, width * 0.35, oneLine(line.asked)),
                    place(width * 0.64, 3, width * 0.36, answerOf(line))};
        }
        const QRectF head = place(0, 5, width, "x");
        const QRectF asked = place(0, head.bottom() + 1, width, oneLine(line.asked));
        return {head, asked, place(0, asked.bottom() + 1, width, answerOf(line))};
    }

    const Theme& m_theme;
    const TrafficModel& m_lines;
    QListView* m_list;
};

} // namespace

ProtocolPanel::ProtocolPanel(WindowModel& model, QAction* portSwitch, QWidget* parent)
    : Card("Protocol", parent)
    , m_model(model)
    , m_lines(new TrafficModel(this))
    , m_connect(addCommand(this, "Connect a Kafka c&lient…", {}, "Programs to try, in five languages",
                           [this, portSwitch] { showConnectDialog(window(), m_model, portSwitch); }))
    , m_below(addToggle(this, "Protocol below the log, in their place", {}, [] {}))
    , m_connectButton(buttonFor(m_connect, "Connect…", "small"))
{
    m_filter->setProperty("role", "quiet");
    m_filter->setPlaceholderText("Filter: a client, a request, a word");
    m_filter->setClearButtonEnabled(true);
    m_routine->setToolTip("Show the heartbeats that changed nothing, and the fetches that found nothing");
    m_routine->setFont(Theme::font(12));
    setUpBareList(m_list, "Requests and answers", new TrafficDelegate(model.theme(), *m_lines, m_list));
    m_list->setModel(m_lines);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setWordWrap(true); // This makes the view ask for the heights again when its width changes.
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_nothing->setMinimumHeight(1);

    titleRow()->addWidget(m_filter);
    extend(body(), {m_nothing, {m_list, 1}, m_footer});
    setWide(false);
    hide();

    connect(&model, &WindowModel::updated, this, [this] { m_throttle.request(); });
    connect(m_filter, &QLineEdit::textChanged, this, &ProtocolPanel::showLines);
    connect(m_routine, &QCheckBox::toggled, this, &ProtocolPanel::showLines);
    connect(m_lines, &TrafficModel::dataChanged, m_list, &QListView::doItemsLayout, Qt::QueuedConnection);
    connect(&model, &WindowModel::folderChanged, this, [this] {
        if (std::exchange(m_isForLesson, false))
            m_below->setChecked(false);
    });
    connect(&model, &WindowModel::stepOpened, this, [this](const StepFocus& focus) {
        if (m_isForLesson = focus.replays; m_isForLesson)
            m_below->setChecked(true);
    });
}

bool ProtocolPanel::isWanted() const
{
    const Snapshot& snapshot = m_model.snapshot();
    return m_isForLesson || (snapshot.kafka.isOn && !snapshot.sandbox)
           || (snapshot.traffic && !snapshot.traffic->empty());
}

void ProtocolPanel::setWide(bool isWide)
{
    setStacked(!isWide);
    body()->setSpacing(4);
    title()->setVisible(isWide);
    titleRow()->setStretchFactor(m_filter, isWide ? 1 : 1'000);
    (isWide ? titleRow() : m_footer)->addWidget(m_routine, isWide ? 0 : 1);
    (isWide ? titleRow() : m_footer)->addWidget(m_connectButton);
}

void ProtocolPanel::showEvent(QShowEvent* /*event*/)
{
    showLines();
}

void ProtocolPanel::showIfChanged()
{
    if (isVisible() && m_shown != m_model.snapshot().traffic)
        showLines();
}

void ProtocolPanel::showLines()
{
    const std::vector<wire::TrafficLine> none;
    m_shown = m_model.snapshot().traffic;
    const std::int64_t folded = m_lines->show(m_shown ? *m_shown : none, m_filter->text(), m_routine->isChecked());
    m_routine->setText(folded > 0 ? QString("Heartbeats (%1)").arg(folded > 999 ? "999+" : number(folded))
                                  : "Heartbeats");
    m_nothing->setText(m_filter->text().trimmed().isEmpty()
                           ? "What a Kafka client asks appears here with its answer, the newest first."
                           : "No request has those words.");
    m_nothing->setVisible(m_lines->rowCount() == 0);
    m_throttle.beginPause();
}

} // namespace minikafka::ui
