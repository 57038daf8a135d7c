#include "ui/panels/record/record_panel.h"

#include "core/kafka/api/internal_records.h"
#include "core/kafka/record/commit_record.h"
#include "ui/kit/choice_menu.h"
#include "ui/kit/tables.h"
#include "ui/panels/record/record_text.h"
#include "ui/stage/strip/cell_text.h"
#include "ui/stage/strip/transaction_marks.h"

namespace minikafka::ui {
namespace {

constexpr qsizetype partLength = 6'000;

/// Colours our headings and a null, so that nobody mistakes them for the record's text.
qsizetype markHeadingOrNull(const QString& line, const Colours& colours, QTextCharFormat& format)
{
    const bool isNull = line == "null";
    format.setForeground(isNull ? colours.warning : colours.muted);
    format.setFontItalic(isNull);
    return isNull || line.startsWith("# ") ? line.size() : 0;
}

QString commitText(const CommitRecord& commit)
{
    QString value = "null\nThe commit is forgotten.";
    if (const auto& stored = commit.commit) {
        value = QString("offset     %1\ncommitted  %2")
                    .arg(stored->offset ? QString::number(*stored->offset) : "lost",
                         timeText(commit.commitTime, "HH:mm:ss.zzz"));
        value += stored->metadata.empty() ? "" : "\nmetadata   " + oneLine(stored->metadata);
    }
    return QString("# key, decoded\ngroup      %1\ntopic      %2\npartition  %3\n\n# value, decoded\n%4\n\n")
        .arg(groupName(commit.group), oneLine(commit.topic), QString::number(commit.partition), value);
}

} // namespace

RecordPanel::RecordPanel(WindowModel& model)
    : m_model(model)
    , m_view(makeTextPane("The selected record", model.theme(), markHeadingOrNull))
{
    QAction* copy = addCommand(this, "Copy", {}, "Copy the whole record as JSON", [this] {
        std::string json;
        appendRecordJson(json, m_record->offset, m_record->timestamp, m_record->payload);
        copyToClipboard(toQt(json));
    });
    layOut(m_controls,
           makeRow({menuButton(makeFormatMenu(), "Show as", "quiet"), buttonFor(copy, "Copy", "quiet")}, 0));
    layOut(m_pager,
           makeRow({{m_partLabel, 1}, buttonFor(m_previous, "Previous", "quiet"), buttonFor(m_next, "Next", "quiet")}));
    layOut(this,
           makeColumn(
               {makeRow({{m_title, 1}, m_controls}), m_subtitle, {m_view, 1}, m_pager, m_followButton, stretcher()}));

    connect(&model, &WindowModel::updated, this, &RecordPanel::showSnapshot);
    showRecord();
}

QMenu* RecordPanel::makeFormatMenu()
{
    auto* menu = new ChoiceMenu({}, this);
    for (const auto part : {&ByteFormats::key, &ByteFormats::value}) {
        const QString subject = part == &ByteFormats::key ? "Key" : "Value";
        menu->addHeading(subject.toUpper() + "S OF THIS TOPIC");
        for (int index = 0; const char* name : {"automatically", "as text", "as JSON", "as hex",
                                                "as a big-endian integer", "as a big-endian float"}) {
            const auto format = static_cast<ByteFormat>(index++);
            const auto choose = [this, part, format] {
                ByteFormats formats = m_model.formats();
                formats.*part = format;
                m_model.setFormats(formats);
            };
            menu->addChoice(subject + " " + name, choose,
                            [this, part, format] { return m_model.formats().*part == format; });
        }
    }
    return menu;
}

void RecordPanel::follow()
{
    const int partition = m_model.partitionCount() > 1 ? m_model.partition().partition : anyPartition;
    m_model.run(Command{command::Follow{m_record->offset}, m_model.topicName(), {}, partition});
}

void RecordPanel::showSnapshot()
{
    const auto record = m_model.topic() && m_model.selectedOffset() ? m_model.topic()->selected : nullptr;
    const bool hasOtherFormats = std::exchange(m_formats, m_model.formats()) != m_model.formats();
    if (std::exchange(m_record, record) != record || !record || hasOtherFormats)
        showRecord();
}

void RecordPanel::showRecord()
{
    m_view->setVisible(m_record != nullptr);
    m_controls->setVisible(m_record != nullptr);
    m_followButton->setVisible(m_record && m_model.features().hasBrokerControls && m_model.isUsersTopic());
    if (!m_record) {
        const auto offset = m_model.selectedOffset();
        m_title->setText(offset ? QString("Offset %1").arg(*offset) : "No record selected");
        m_subtitle->setText(offset && m_model.hasSegments() && *offset < m_model.partition().highWatermark
                                ? whyNoRecord(*m_model.topic(), *offset)
                            : offset ? "There is no record at this offset."
                                     : "Click a cell of the log to see all of it.");
        m_pager->hide();
        return;
    }
    m_title->setText(m_model.partitionCount() > 1
                         ? QString("P%1, offset %2").arg(m_model.partition().partition).arg(m_record->offset)
                         : QString("Offset %1").arg(m_record->offset));
    m_subtitle->setText(m_record->timestamp < 0 ? "It has no time."
                                                : timeText(m_record->timestamp, "'Appended' yyyy-MM-dd HH:mm:ss.zzz"));
    if (const QString standing = describeTransactional(m_model.topic()->strip, m_record->offset); !standing.isEmpty())
        m_subtitle->setText(m_subtitle->text() + "\n" + standing);
    const auto commit = m_model.topicName() == offsetsTopicName ? decodeCommit(m_record->payload) : std::nullopt;
    const auto readable = readableRecord(m_model.topicName(), m_record->payload);
    m_text = (commit     ? commitText(*commit)
              : readable ? "# decoded\n" + recordText(*readable, {}) + "\n\n"
                         : "")
             + recordText(m_record->payload, readable ? ByteFormats{ByteFormat::Hex, ByteFormat::Hex} : m_formats);
    showPart(0);
}

void RecordPanel::showPart(qsizetype part)
{
    // A part starts at the start of a line if there is one nearby, and never in the middle of a character.
    const auto startOf = [this](qsizetype index) {
        constexpr qsizetype nearby = 100;
        const qsizetype at = std::min(index * partLength, m_text.size());
        if (at == 0 || at == m_text.size())
            return at;
        const qsizetype lineEnd = QStringView(m_text).mid(at - nearby, nearby).lastIndexOf('\n');
        return lineEnd >= 0 ? at - nearby + lineEnd + 1 : at - (m_text.at(at).isLowSurrogate() ? 1 : 0);
    };
    const qsizetype parts = (m_text.size() + partLength - 1) / partLength;
    m_part = part;
    m_view->setPlainText(m_text.mid(startOf(part), startOf(part + 1) - startOf(part)));
    m_partLabel->setText(QString("Part %1 of %2").arg(part + 1).arg(parts));
    m_previous->setEnabled(part > 0);
    m_next->setEnabled(part + 1 < parts);
    m_pager->setVisible(parts > 1);
}

} // namespace minikafka::ui
