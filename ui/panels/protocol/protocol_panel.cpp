#include "ui/panels/protocol/protocol_panel.h"

#include "core/teaching/inspect/traffic.h"
#include "ui/kit/item_models.h"
#include "ui/kit/tables.h"
#include "ui/panels/protocol/connect_dialog.h"
#include "ui/panels/protocol/fields_dialog.h"

#include <ranges>

namespace minikafka::ui {

/// The lines of the Protocol panel that pass its filter, the newest first.
class TrafficModel final : public SortedList<wire::TrafficLine> {
public:
    using SortedList::SortedList;

    /// Shows the lines that contain each word of `filter`, in any letter case. Returns how many routine requests it
    /// hides.
    std::int64_t show(const std::vector<wire::TrafficLine>& lines, const QString& filter, bool showsRoutine)
    {
        const QStringList words = filter.simplified().split(' ', Qt::SkipEmptyParts);
        std::vector<wire::TrafficLine> wanted;
        std::int64_t folded = 0;
        for (const wire::TrafficLine& line : std::views::reverse(lines)) {
            if (!std::ranges::all_of(
                    words, [&](const QString& word) { return wordsOf(line).contains(word, Qt::CaseInsensitive); }))
                continue;
            if (line.isRoutine && !showsRoutine)
                folded += line.times;
            else
                wanted.push_back(line);
        }
        setRows(wanted, [](const wire::TrafficLine& a, const wire::TrafficLine& b) { return a.id > b.id; });
        return folded;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
            return {};
        const wire::TrafficLine& line = rowAt(index.row());
        return role == Qt::DisplayRole ? wordsOf(line)
                                       : plainToolTip(timeText(line.time, "HH:mm:ss.zzz ") + wordsOf(line)
                                                      + "\nDouble-click for its fields.");
    }

private:
    static QString wordsOf(const wire::TrafficLine& line)
    {
        return oneLine(line.request + " from " + line.client) + "\n" + oneLine(line.asked) + "\n"
               + (line.answer.empty() ? "It is held." : oneLine(line.answer));
    }
};

namespace {

/// In a wide panel a line has three columns. In a narrow one they stand under each other.
class TrafficDelegate final : public CanvasDelegate {
public:
    using CanvasDelegate::CanvasDelegate;

    double scale = 1;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override
    {
        const auto [head, asked, answer] = placesOf(lineAt(index));
        return {60, qRound(std::max({head.bottom(), asked.bottom(), answer.bottom()})) + (isWide() ? 4 : 7)};
    }

    void draw(const Canvas& canvas, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = canvas.colours;
        const wire::TrafficLine& line = lineAt(index);
        const auto [head, asked, answer] = placesOf(line);
        canvas.painter.setRenderHint(QPainter::Antialiasing, false); // Keeps the rule sharp.
        canvas.painter.fillRect(QRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1),
                                option.state.testFlag(QStyle::State_HasFocus) ? colours.link : colours.border);
        canvas.painter.translate(option.rect.topLeft());

        const QFont font = Theme::font(pixels());
        const QFont bold = Theme::font(pixels(), QFont::DemiBold);
        const QColor ink = line.isRoutine ? colours.muted : colours.text;
        const QString request = oneLine(line.request) + (line.times > 1 ? " ×" + number(line.times) : "");
        canvas.write(head, Qt::AlignLeft, request, bold, ink);
        const QRectF rest = head.adjusted(QFontMetricsF(bold).horizontalAdvance(request) + 8, 0, 0, 0);
        const QString client = QFontMetricsF(font).elidedText(oneLine(line.client), Qt::ElideMiddle, rest.width());
        canvas.write(rest, Qt::AlignRight, client, font, colours.muted);
        canvas.write(asked, wrapped, oneLine(line.asked), font, ink);
        canvas.write(answer, wrapped, answerOf(line), font,
                     line.isFault          ? colours.danger
                     : line.answer.empty() ? colours.warning
                     : line.isRoutine      ? colours.muted
                                           : colours.good);
    }

private:
    static constexpr int wrapped = Qt::TextWordWrap;

    static const wire::TrafficLine& lineAt(const QModelIndex& index)
    {
        return static_cast<const TrafficModel*>(index.model())->rowAt(index.row());
    }
    static QString answerOf(const wire::TrafficLine& line)
    {
        return "→ " + (line.answer.empty() ? "The answer is held back." : oneLine(line.answer));
    }
    [[nodiscard]] bool isWide() const { return viewWidth() >= 560; }
    [[nodiscard]] double pixels() const { return scale > 1 ? 12 * scale : viewWidth() >= 1'100 ? 15 : 12; }

    [[nodiscard]] std::array<QRectF, 3> placesOf(const wire::TrafficLine& line) const
    {
        const QFontMetricsF metrics(Theme::font(pixels()));
        const double width = viewWidth() - 14;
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
};

} // namespace

ProtocolPanel::ProtocolPanel(WindowModel& model, QAction* portSwitch, QWidget* parent)
    : Card("Protocol", parent)
    , m_model(model)
    , m_lines(new TrafficModel(this))
    , m_connect(addCommand(this, "Connect a Kafka c&lient…", {}, "Programs to try, in five languages",
                           [this, portSwitch] { showConnectDialog(window(), m_model, portSwitch); }))
{
    m_filter->setClearButtonEnabled(true);
    m_routine->setToolTip("Show the heartbeats that changed nothing, and the fetches that found nothing");
    m_routine->setFont(Theme::font(12));
    setUpBareList(m_list, "Requests and answers", new TrafficDelegate(model.theme(), m_list));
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
    connect(m_list, &QListView::activated, this, [this](const QModelIndex& index) {
        showFieldsDialog(window(), m_model.theme(), m_lines->rowAt(index.row()));
    });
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
    m_connectButton->setVisible(m_model.engine().features().kafkaPort);
}

void ProtocolPanel::setScale(double scale)
{
    static_cast<TrafficDelegate*>(m_list->itemDelegate())->scale = scale;
    setStyleSheet(
        scale > 1 ? QString("QLabel, QLineEdit, QCheckBox, QPushButton { font-size: %1px; }").arg(qRound(12 * scale))
                  : "");
    m_list->doItemsLayout();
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
