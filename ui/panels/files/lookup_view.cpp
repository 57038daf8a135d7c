#include "ui/panels/files/lookup_view.h"

#include "core/teaching/narration/narration.h"

namespace minikafka::ui {

QListWidget* makeRowList(const QString& accessibleName)
{
    auto* list = withName(new QListWidget, accessibleName);
    list->setObjectName("rows");
    list->setFont(Theme::monoFont(12));
    list->setUniformItemSizes(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setFocusPolicy(Qt::TabFocus);
    list->setMinimumSize(60, 44);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return list;
}

LookupView::LookupView(WindowModel& model) : m_model(model)
{
    layOut(this, m_layout);
    constexpr std::array names{"Segments", "Index entries", "Batches read"};
    for (std::size_t i = 0; Step & step : m_steps) {
        step.title = new ElidedLabel({}, "step", Theme::font(12, QFont::DemiBold));
        step.title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        step.list = makeRowList(names.at(i++));
        step.list->setSelectionMode(QAbstractItemView::NoSelection);
        m_layout->addLayout(makeColumn({step.title, {step.list, 1}}, 3));

        const auto follow = [this, &step](const QModelIndex& index) {
            if (const auto offset = step.rows.at(static_cast<std::size_t>(index.row())).leadsTo;
                offset && *offset < m_model.partition().highWatermark)
                m_model.revealRecord(*offset);
        };
        connect(step.list, &QListView::clicked, this, follow);
        connect(step.list, &QListView::activated, this, follow);
        connect(&model.theme(), &Theme::changed, this, [this, &step] { paintRows(step); });
    }
    m_steps[0].title->setText("1  Pick the segment by its name");
    m_steps[1].title->setText("2  Search its sparse index");
    setLook(false, 1);
}

void LookupView::setLook(bool isStacked, double scale)
{
    m_layout->setDirection(isStacked ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    for (int column = 0; const int share : {14, 10, 16})
        m_layout->setStretch(column++, isStacked ? 1 : share);
    m_scale = scale;
    for (Step& step : m_steps) {
        step.title->setFont(Theme::font(12 * scale, QFont::DemiBold));
        step.list->setFont(Theme::monoFont(12 * scale));
        paintRows(step);
        step.list->doItemsLayout();
    }
}

void LookupView::showTopic(const TopicSnapshot& topic, const Lookup* lookup)
{
    m_steps[2].title->setText(lookup
                                  ? "3  Read forward from byte " + number(lookup->entry ? lookup->entry->position : 0)
                                  : "3  Read forward");
    fill(m_steps[0], segmentRows(topic, lookup));
    fill(m_steps[1], lookup ? indexRows(*lookup) : std::vector<Row>{});
    fill(m_steps[2], lookup ? batchRows(*lookup) : std::vector<Row>{});
}

std::vector<LookupView::Row> LookupView::segmentRows(const TopicSnapshot& topic, const Lookup* lookup)
{
    const std::vector<SegmentInfo>& segments = lookup ? lookup->segments : topic.strip.segments;
    std::vector<Row> rows;
    if (!segments.empty() && segments.front().offsets.first > topic.log().logStartOffset)
        rows.push_back({"…"});
    for (const SegmentInfo& segment : segments) {
        const Offset base = segment.offsets.first;
        const QString size = toQt(byteSize(segment.sizeBytes)).rightJustified(7).prepend(' ');
        rows.push_back({toQt(segmentFileName(base)) + size, base, lookup && lookup->segment == base, false,
                        toQt(shortSegmentName(base)) + size});
    }
    if (!segments.empty() && !segments.back().isActive)
        rows.push_back({"…"});
    return rows;
}

std::vector<LookupView::Row> LookupView::indexRows(const Lookup& lookup)
{
    std::vector<Row> rows;
    if (lookup.entries.empty())
        return {{"no entries: byte 0", {}, true}};
    if (!lookup.entry)
        rows.push_back({"none so early: byte 0", {}, true});
    const qsizetype width = QString::number(lookup.entries.back().offset).size();
    for (const IndexEntryInfo& entry : lookup.entries) {
        const QString offset = QString::number(entry.offset).rightJustified(width);
        const QString position = QString::number(entry.position);
        rows.push_back({(width <= 3 ? "offset " + offset : offset).rightJustified(8) + " → byte " + position,
                        entry.offset, lookup.entry == entry, false, offset + " → " + position});
    }
    if (const std::int64_t others = lookup.entryCount - std::ssize(lookup.entries); others > 0)
        rows.push_back({number(others) + " others"});
    return rows;
}

std::vector<LookupView::Row> LookupView::batchRows(const Lookup& lookup)
{
    std::vector<Row> rows;
    const qsizetype width = lookup.batches.empty() ? 0 : QString::number(lookup.batches.back().position).size();
    for (const BatchInfo& batch : lookup.batches) {
        const std::string text = concat("  batch ", offsetsLabel(batch.offsets), "  ", byteSize(batch.sizeBytes),
                                        batch.codec == Codec::None ? "" : concat(" ", nameOf(batch.codec)),
                                        batch.damage.empty() ? "  crc ok" : "  damaged");
        const std::string brief = concat("  ", offsetsLabel(batch.offsets), "  ",
                                         batch.damage.empty() ? byteSize(batch.sizeBytes) : "damaged");
        const QString position = QString::number(batch.position).rightJustified(width);
        rows.push_back({position + toQt(text), batch.offsets.first, batch.offsets.contains(lookup.target),
                        !batch.damage.empty(), position + toQt(brief)});
    }
    if (lookup.batches.empty() || lookup.batches.back().offsets.end <= lookup.target)
        rows.push_back({"the segment ends here"});
    return rows;
}

void LookupView::fill(Step& step, std::vector<Row> rows)
{
    if (rows == step.rows)
        return;
    const auto before = std::ranges::find_if(step.rows, &Row::isChosen);
    const auto chosen = std::ranges::find_if(rows, &Row::isChosen);
    const bool hasMoved = chosen != rows.end() && (before == step.rows.end() || before->text != chosen->text);
    const auto place = static_cast<int>(chosen - rows.begin());
    step.rows = std::move(rows);
    while (step.list->count() > std::ssize(step.rows))
        delete step.list->takeItem(step.list->count() - 1);
    while (step.list->count() < std::ssize(step.rows))
        step.list->addItem(QString());
    paintRows(step);
    if (hasMoved)
        step.list->scrollToItem(step.list->item(place), QAbstractItemView::PositionAtCenter);
}

void LookupView::paintRows(Step& step)
{
    const bool scrolls = static_cast<double>(step.rows.size()) * 19 * m_scale > step.list->height() - 6;
    const int margins = scrolls ? 23 : 14;
    const bool isBrief = std::ranges::any_of(step.rows, [&](const Row& row) {
        return step.list->fontMetrics().horizontalAdvance(row.text) > step.list->width() - margins;
    });
    const Colours& colours = m_model.theme().colours();
    for (int i = 0; const Row& row : step.rows) {
        QListWidgetItem* item = step.list->item(i++);
        item->setText(isBrief && !row.brief.isEmpty() ? row.brief : row.text);
        item->setSizeHint({0, qRound(19 * m_scale)});
        item->setToolTip(plainToolTip(row.text.simplified()));
        item->setBackground(row.isChosen ? QBrush(mixed(colours.selection, colours.link, 0.12)) : QBrush());
        item->setForeground(row.isDamaged                 ? colours.danger
                            : row.leadsTo || row.isChosen ? colours.text
                                                          : colours.muted);
        item->setData(Qt::AccessibleDescriptionRole, row.isChosen ? "chosen" : "");
    }
}

} // namespace minikafka::ui
