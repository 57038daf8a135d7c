#include "ui/stage/panel/caption_line.h"

#include "ui/kit/text.h"

namespace minikafka::ui {

CaptionLine::CaptionLine(WindowModel& model) : m_model(model)
{
    setAccessibleName("Narration");
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_clock.start();
    m_holdTimer.setSingleShot(true);
    m_holdTimer.setTimerType(Qt::PreciseTimer);
    m_holdTimer.callOnTimeout(this, &CaptionLine::showCaption);
    const auto startAfresh = [this] {
        m_caption = {};
        m_lost.reset();
        m_hasGoneBack = true;
        showCaption();
    };
    connect(&model, &WindowModel::folderChanged, this, startAfresh);
    connect(&model, &WindowModel::wentBack, this, startAfresh);
    connect(&model, &WindowModel::activityArrived, this, &CaptionLine::take);
    connect(&model, &WindowModel::updated, this, [this] {
        m_caption.setScope(scope());
        reportLosses();
        showCaption();
    });
    connect(&model.theme(), &Theme::changed, this, &CaptionLine::fitText);
}

void CaptionLine::setPixelSizes(double smallest, double largest)
{
    m_smallest = smallest;
    m_largest = largest;
    setFixedHeight(qRound(smallest * 2.75));
    fitText();
}

void CaptionLine::say(Narration narration, Caption::Weight weight)
{
    m_caption.announce(std::move(narration), weight, now());
    showCaption();
}

CaptionScope CaptionLine::scope() const
{
    if (const Pipeline* pipeline = m_model.pipeline(); m_model.showsPipeline())
        return {.group = pipeline ? std::optional(pipeline->settings.name) : std::nullopt, .showsRebalances = false};
    if (!m_model.showsTopic())
        return {};
    if (m_model.showsBoard())
        return {m_model.selectedTopic(), {}, m_model.lane() ? std::optional(m_model.lane()->group) : std::nullopt};
    return {m_model.selectedTopic(), m_model.selectedPartition()};
}

void CaptionLine::take(std::span<const ActivityEntry> entries)
{
    // After a step back, all of Activity arrives again. Only its last moment has just happened.
    for (const bool isOld = std::exchange(m_hasGoneBack, false);
         isOld && !entries.empty() && entries.front().time != entries.back().time;)
        entries = entries.subspan(1);
    m_caption.setScope(scope());
    m_caption.take(entries, m_model.snapshot().time.isPaused, now());
    showCaption();
}

/// Nobody tells a broker or a producer that records were lost, so Activity has no entry for it. But the class is
/// waiting for exactly this.
void CaptionLine::reportLosses()
{
    const auto& map = m_model.snapshot().map;
    const std::pair lost(map ? std::string() : m_model.topicName(),
                         map ? map->lostRecords : m_model.shown().receiptTotals.lost);
    const auto before = std::exchange(m_lost, lost);
    if (before && before->first == lost.first && before->second < lost.second)
        say({concat(counted(lost.second - before->second, "acknowledged record"), " lost"),
             "The new leader's log ends before that, and the producer will never know."},
            Caption::Weight::Loss);
}

void CaptionLine::showCaption()
{
    m_caption.update(now());
    if (const auto next = m_caption.nextChange())
        m_holdTimer.start(std::max(*next - now(), Milliseconds(1)));
    const auto& journey = m_model.snapshot().journey;
    const bool isFollowing = journey && m_model.stageKind() == StageKind::Cluster;
    const Narration& wanted = isFollowing ? journey->at(journey->current).narration : m_caption.text();
    if (std::exchange(m_shown, wanted) != wanted)
        fitText();
}

void CaptionLine::fitText()
{
    constexpr std::size_t longestSentence = 170;
    const QString headline = m_shown.headline.empty() ? "" : oneLine(m_shown.headline) + ".";
    const QString sentence = oneLine(shortened(m_shown.sentence, longestSentence));
    const double headlineWidth = QFontMetricsF(Theme::font(100, QFont::Bold)).horizontalAdvance(headline) / 100;
    const double sentenceWidth = QFontMetricsF(Theme::font(100)).horizontalAdvance(" " + sentence) / 100;
    const double room = contentsRect().width() * 0.98;
    const double forOneLine = room / std::max(headlineWidth + sentenceWidth, 1.0);
    // On two lines, the headline gets one and the sentence the other, if each fits. A long text gets smaller type.
    const bool breaks = forOneLine < m_smallest && std::max(headlineWidth, sentenceWidth) * m_smallest <= room;
    setFont(Theme::font(
        std::floor(std::clamp(forOneLine, std::clamp(1.85 * forOneLine, 0.75 * m_smallest, m_smallest), m_largest))));
    setText(QString("<b>%1</b>%2%3").arg(headline.toHtmlEscaped(), breaks ? "<br>" : " ", sentence.toHtmlEscaped()));
}

} // namespace minikafka::ui
