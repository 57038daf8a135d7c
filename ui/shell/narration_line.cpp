#include "ui/shell/narration_line.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

NarrationLine::NarrationLine(WindowModel& model) : m_model(model)
{
    setAccessibleName("Narration");
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setContentsMargins(14, 0, 14, 0);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&model, &WindowModel::folderChanged, this, [this] { say({}); });
    connect(&model, &WindowModel::wentBack, this, [this] { say({}); });
    connect(&model, &WindowModel::topicChanged, this, [this] { m_lost.reset(); });
    connect(&model, &WindowModel::updated, this, &NarrationLine::reportLosses);
    connect(&model, &WindowModel::activityArrived, this, &NarrationLine::take);
    connect(&model.theme(), &Theme::changed, this, &NarrationLine::fitText);
}

void NarrationLine::take(std::vector<ActivityEntry> entries)
{
    std::erase_if(entries, [&](const ActivityEntry& it) { // Drops clients that are not on stage.
        return it.origin == Origin::Paced && !it.topic.empty() && it.topic != m_model.topicName()
               && (!m_model.group() || it.group != m_model.group()->group);
    });
    if (!m_lossShown.hasExpired() && !m_model.snapshot().time.isPaused)
        std::erase_if(entries, [](const ActivityEntry& it) { return it.origin != Origin::Window; });
    // A class needs time to read the line, so the routine reads and writes of clients must not replace it too soon.
    constexpr std::int64_t readingMs = 4'000;
    const bool isFree
        = m_model.snapshot().time.isPaused || !m_sinceShown.isValid() || m_sinceShown.hasExpired(readingMs);
    const auto isRoutine
        = [](const ActivityEntry& it) { return it.call && it.line.empty() && it.origin != Origin::Http; };
    auto chosen = std::find_if_not(entries.rbegin(), entries.rend(), isRoutine);
    if (chosen == entries.rend()
        || (m_model.snapshot().time.isPaused && entries.back().origin == Origin::Paced
            && chosen->origin != Origin::Paced))
        chosen = isFree ? entries.rbegin() : entries.rend();
    if (chosen == entries.rend())
        return;
    // The sentence for a read says that nothing was committed. If the consumer commits at once, say that instead.
    const bool hasSequel = chosen->isRead && chosen != entries.rbegin() && std::prev(chosen)->origin == Origin::Window;
    say(hasSequel ? Narration{chosen->narration.headline, concat("Then ", std::prev(chosen)->narration.headline, ".")}
                  : chosen->narration);
    m_sinceShown.start();
}

/// Nobody tells a broker or a producer that records were lost, so Activity has no entry for it. But the class is
/// waiting for exactly this.
void NarrationLine::reportLosses()
{
    if (!m_model.topic())
        return;
    const std::int64_t lost = m_model.shown().receiptTotals.lost;
    const std::int64_t more = lost - std::exchange(m_lost, lost).value_or(lost);
    if (more <= 0)
        return;
    say({concat(counted(more, "acknowledged record"), " lost"),
         "The new leader's log ends before that, and the producer will never know."});
    m_lossShown.setRemainingTime(std::chrono::seconds(8));
}

void NarrationLine::say(Narration narration)
{
    m_lossShown = {};
    if (std::exchange(m_shown, std::move(narration)) != m_shown)
        fitText();
}

void NarrationLine::fitText()
{
    constexpr std::size_t longestSentence = 170;
    const QString headline = m_shown.headline.empty() ? "" : oneLine(m_shown.headline) + ".";
    const QString sentence = oneLine(shortened(m_shown.sentence, longestSentence));
    const auto widthAt = [&](double pixels) {
        return QFontMetricsF(Theme::font(pixels, QFont::Bold)).horizontalAdvance(headline)
               + QFontMetricsF(Theme::font(pixels)).horizontalAdvance("  " + sentence);
    };
    const double scale = parentWidget()->height() / 720.0;
    const double room = parentWidget()->width() - 60;
    setFont(Theme::font(std::floor(std::clamp(room / std::max(widthAt(100), 1.0) * 99, 24 * scale, 30 * scale))));
    setText(QString("<b>%1</b> %2").arg(headline.toHtmlEscaped(), sentence.toHtmlEscaped()));
}

} // namespace minikafka::ui
