#include "ui/panels/files/disk_panel.h"

#include "core/teaching/narration/narration.h"
#include "ui/stage/strip/cell_text.h"

namespace minikafka::ui {
namespace {

QString bytesVerdict(const Lookup& lookup)
{
    if (lookup.bytes.empty() || !lookup.batches.back().offsets.contains(lookup.target))
        return toQt(lookupVerdict(lookup));
    const BatchInfo& batch = lookup.batches.back();
    const bool isWhole = std::ssize(lookup.bytes) == batch.sizeBytes;
    return toQt(concat(isWhole ? "" : concat("The first ", withCommas(std::ssize(lookup.bytes)), " of "),
                       counted(batch.sizeBytes, "byte"), " in ", shortSegmentName(lookup.segment),
                       ". Point at one to name it."));
}

} // namespace

DiskPanel::DiskPanel(WindowModel& model, QWidget* parent) : Card("Files", parent), m_model(model)
{
    setAccessibleName("Segment files");
    addSeparator(this, m_roll);
    addDamageMenu();
    arrange();
    connect(m_offset, &QLineEdit::returnPressed, this, &DiskPanel::find);
    connect(&model, &WindowModel::recordChosen, this, &DiskPanel::countAsFound);
    connect(&model, &WindowModel::stepOpened, this, [this] { m_showsBytes->setChecked(false); });
    connect(&model.theme(), &Theme::changed, this, &DiskPanel::applyLook); // A new style sheet resets the fonts.
    connect(&model, &WindowModel::updated, this, &DiskPanel::showSnapshot);
    showSnapshot();
}

void DiskPanel::addDamageMenu()
{
    for (const auto& [text, corruption] : {std::pair("Tear last write", Corruption::TearLastWrite),
                                           {"Flip a bit", Corruption::FlipBit},
                                           {"Delete the index", Corruption::DeleteIndex}}) {
        m_corruptions->addAction(text, this, [this, corruption] {
            m_model.run(command::Corrupt{
                corruption, corruption == Corruption::TearLastWrite ? std::nullopt : m_model.selectedOffset()});
        });
    }
    m_corruptions->addSeparator();
    QAction* aim = m_corruptions->addAction(QString());
    aim->setEnabled(false);
    connect(m_corruptions, &QMenu::aboutToShow, aim, [this, aim] {
        const auto offset = m_model.selectedOffset();
        aim->setText(offset ? QString("The last two aim at offset %1").arg(*offset)
                            : "Click a record first to aim the last two");
    });
    addAction(m_corruptions->menuAction());
}

void DiskPanel::arrange()
{
    extend(titleRow(), {m_offset, buttonFor(m_find, "Find", "small"), spacer(6),
                        checkBoxFor(m_showsBytes, "Show bytes"), m_settingsButton});

    m_pages->addWidget(m_steps);
    m_pages->addWidget(m_bytes);
    body()->setSpacing(4);
    body()->addWidget(m_pages, 1);

    m_verdict->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLayout* buttons = makeRow({buttonFor(m_roll, "Roll", "small"), buttonFor(m_expire, "Run retention", "small"),
                                buttonFor(m_compact, "Compact", "small")},
                               5);
    m_footer = addRow({{m_verdict, 1}, buttons, m_corruptButton});
    m_footer->setSpacing(5);
    applyLook();
}

void DiskPanel::setLook(Look look, double scale)
{
    if (m_look == look && qFuzzyCompare(m_scale, scale))
        return;
    m_look = look;
    m_scale = scale;
    applyLook();
}

void DiskPanel::applyLook()
{
    const bool isStacked = m_look == Look::Stacked;
    const bool isPresented = m_look == Look::Presented;
    setStyleSheet(isPresented ? QString("QPushButton, QCheckBox, QLineEdit { font-size: %1px; min-height: %2px; }")
                                    .arg(qRound(13 * m_scale))
                                    .arg(qRound(22 * m_scale))
                              : QString());
    title()->setFont(Theme::font(13 * m_scale, QFont::DemiBold));
    m_verdict->setFont(Theme::font(12 * m_scale, QFont::DemiBold));
    m_offset->setFixedWidth(qRound(80 * m_scale));
    m_steps->setLook(isStacked, m_scale);
    m_bytes->setLook(isStacked, m_scale);
    m_pages->setMinimumHeight(isPresented ? qRound(84 * m_scale) : 0);
    m_pages->setMaximumHeight(isPresented ? qRound(104 * m_scale) : QWIDGETSIZE_MAX);
    m_pages->setVisible(!isPresented || m_model.selectedOffset());
    m_footer->setDirection(isStacked ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_footer->setStretch(0, isStacked ? 0 : 1);
    title()->setHidden(isStacked);
    m_settingsButton->setHidden(isStacked);
    body()->setContentsMargins(isStacked ? QMargins() : QMargins(13, 6, 13, 8));
    setMinimumHeight(isStacked ? 350 : isPresented ? 0 : 176);
    setObjectName(isStacked ? "" : "card");
    restyle(this);
}

void DiskPanel::find()
{
    const QString typed = m_offset->text().trimmed();
    const auto offset = json::typedWholeNumber(typed.toStdString());
    if (offset && *offset >= 0)
        return m_model.run(command::Find{*offset});
    m_offset->setFocus();
    m_offset->selectAll();
    Q_EMIT m_model.failed(typed.isEmpty() ? "Type an offset beside Find, or click a record."
                                          : "An offset is a whole number, 0 or more.");
}

/// A click on a record shows the same lookup as Find. So if a lesson's goal asks for Find, the click also runs Find.
void DiskPanel::countAsFound()
{
    const LessonStep* step = m_model.lessonStep();
    const auto asksToFind = [](const Goal& goal) { return std::ranges::count(goal.controls, "find") > 0; };
    const auto offset = m_model.selectedOffset();
    if (step && m_model.snapshot().lesson->phase == LessonState::Phase::Act && m_model.hasSegments()
        && offset >= m_model.partition().logStartOffset && std::ranges::any_of(step->goals, asksToFind))
        m_model.run(command::Find{*offset});
}

void DiskPanel::showSnapshot()
{
    const bool isUsable = m_model.isTopicUsable();
    const bool hasSegments = isUsable && m_model.hasSegments();
    for (QAction* action : {m_find, m_showsBytes, m_roll, m_expire, m_compact})
        action->setEnabled(hasSegments);
    m_settings->setEnabled(isUsable && m_model.isUsersTopic());
    m_settings->setText(m_model.hasSegments() ? "Topic &settings…" : "Convert to se&gments…");
    m_corruptions->menuAction()->setVisible(hasSegments && m_model.snapshot().sandbox);
    m_corruptButton->setVisible(hasSegments && m_model.snapshot().sandbox);

    const auto offset = m_model.selectedOffset();
    if (std::exchange(m_shownOffset, offset) != offset)
        m_offset->setText(offset ? QString::number(*offset) : QString());
    m_pages->setVisible(m_look != Look::Presented || offset);
    if (isVisible())
        m_throttle.request();
}

void DiskPanel::showLookup()
{
    if (!m_model.hasSegments())
        return;
    const TopicSnapshot& topic = *m_model.topic();
    const Lookup* lookup = m_model.selectedOffset() ? topic.lookup.get() : nullptr;
    const bool showsBytes = m_showsBytes->isChecked() && lookup;
    m_pages->setCurrentWidget(showsBytes ? static_cast<QWidget*>(m_bytes) : m_steps);
    if (showsBytes)
        m_bytes->showBatch(*lookup);
    else
        m_steps->showTopic(topic, lookup);

    title()->setText(
        !lookup ? "Files: the segments"
                : QString(showsBytes ? "Files: the batch of offset %1" : "Files: how the broker finds offset %1")
                      .arg(lookup->target));
    if (m_model.partitionCount() > 1)
        title()->setText(title()->text() + QString(" in P%1").arg(topic.partition));
    const bool isExpired = m_model.selectedOffset() && *m_model.selectedOffset() < m_model.partition().logStartOffset;
    setRole(m_verdict, lookup ? "" : "muted");
    m_verdict->setText(lookup                      ? (showsBytes ? bytesVerdict(*lookup) : toQt(lookupVerdict(*lookup)))
                       : isExpired                 ? whyNoRecord(topic, *m_model.selectedOffset())
                       : m_showsBytes->isChecked() ? "Click a record to see its bytes."
                                                   : "Click a record to see how the broker finds it.");
    m_throttle.beginPause();
}

} // namespace minikafka::ui
