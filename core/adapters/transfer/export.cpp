// Writes a topic to a file. JSON Lines keeps every byte and can be imported again. CSV is for reading in a spreadsheet.
#include "core/adapters/transfer/scan.h"
#include "core/base/json/write.h"
#include "core/kafka/record/record_json.h"

#include <QDateTime>
#include <QFileInfo>
#include <QSaveFile>

namespace minikafka::transfer {
namespace {

/// Different bytes must look different. So a text is quoted as in JSON if a spreadsheet would hide a part of it, or if
/// it could be mistaken for another value.
std::string shownText(const std::string& bytes, bool needsQuotes = false)
{
    if (!isReadable(bytes))
        return "base64:" + toBase64(bytes);
    const bool isPlain = !bytes.empty() && trimmed(bytes) == bytes && bytes.find_first_of("\t\r\n") == std::string::npos
                         && !bytes.starts_with('"') && !bytes.starts_with('\'') && !bytes.starts_with("base64:");
    return isPlain && !needsQuotes ? bytes : json::quote(bytes);
}

std::string valueCell(const NullableBytes& value)
{
    if (!value || kindOf(value) != ValueKind::Json)
        return value ? csvCell(shownText(*value)) : "";
    const json::Value json(*value);
    if (json.type() != json::Type::String)
        return json.type() == json::Type::Number ? *value : csvCell(*value); // -1 needs no guard against formulas.
    const std::string text = json.string();
    return csvCell(isReadable(text) ? shownText(text, !json::findError(text)) : *value);
}

void appendCsv(std::string& out, int partition, const Record& record)
{
    const auto hasAnyOf
        = [](const std::string& text, const char* marks) { return text.find_first_of(marks) != std::string::npos; };
    std::string headers;
    for (const auto& [name, value] : record.payload.headers)
        append(headers, headers.empty() ? "" : ", ", shownText(name, hasAnyOf(name, "=,")),
               value ? "=" + shownText(*value, hasAnyOf(*value, ",")) : "");
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(record.timestamp).toUTC();
    append(out, partition, ",", record.offset, ",",
           record.timestamp < 0 ? "" : time.toString(Qt::ISODateWithMs).toStdString(), ",",
           record.payload.key ? csvCell(shownText(*record.payload.key)) : "", ",", valueCell(record.payload.value), ",",
           csvCell(headers), "\r\n");
}

/// The file appears only when it is complete.
class Export final : public Scan {
public:
    Export(Cluster& cluster, TopicPartition where, ExportOptions options)
        : Scan(cluster, std::move(where), options.isolation)
        , m_options(std::move(options))
    {
    }

    [[nodiscard]] Progress progress() const override { return {"Exporting " + topic(), share(), recordsSeen()}; }
    [[nodiscard]] std::string leftBehind() const override { return "No file was written."; }

private:
    [[nodiscard]] tl::unexpected<Error> cannotSave() const
    {
        return fail(ErrorCode::Io, "Cannot save ", m_options.file, ": ", m_file.errorString().toStdString(),
                    m_file.errorString().endsWith('.') ? "" : ".");
    }

    Result<void> write(const std::string& text)
    {
        // Flush now, because QSaveFile does not report a full disk well when it flushes by itself.
        const bool isWritten = m_file.write(text.data(), std::ssize(text)) == std::ssize(text) && m_file.flush();
        return isWritten ? Result<void>{} : cannotSave();
    }

    Result<void> begin() override
    {
        if (const QFileInfo there(m_file.fileName()); there.exists() && !there.isFile())
            return refuse(m_options.file + " is not an ordinary file.");
        if (!m_options.replaces && QFileInfo::exists(m_file.fileName()))
            return fail(ErrorCode::Conflict,
                        m_options.file + " exists already. To write over it, say replace=yes, or --replace.");
        if (!m_file.open(QIODevice::WriteOnly))
            return cannotSave();
        return write(m_isCsv ? concat(utf8Bom, csvExportHeader, "\r\n") : "");
    }

    Result<void> reportRemoved(int partition, OffsetRange offsets) override
    {
        return fail(ErrorCode::Conflict, "Offsets ", offsets.first, " to ", offsets.end - 1, " of ", topic(),
                    partitionCount() > 1 ? concat("-", partition) : "",
                    " were removed while the export ran, so it would not be whole. If that was retention, raise "
                    "it, and export again.");
    }

    Result<void> take(int partition, std::span<const Record> records) override
    {
        std::string text;
        for (const Record& record : records) {
            if (m_isCsv) {
                appendCsv(text, partition, record);
                continue;
            }
            const std::size_t start = text.size();
            appendRecordJson(text, record.offset, record.timestamp, record.payload);
            if (partitionCount() > 1)
                text.insert(start + 1,
                            concat(R"("partition":)", partition, R"(,"partitions":)", partitionCount(), ","));
            text += '\n';
        }
        return write(text);
    }

    Result<std::string> finish() override
    {
        if (!m_file.commit())
            return cannotSave();
        return concat("Exported ", counted(recordsSeen(), "record"), " of ", topic(), " to ",
                      m_options.shownAs.empty() ? m_options.file : m_options.shownAs);
    }

    ExportOptions m_options;
    QSaveFile m_file{QString::fromStdString(m_options.file)};
    bool m_isCsv
        = (m_options.format ? m_options.format : findFormat(QFileInfo(m_file.fileName()).suffix().toStdString()))
          == Format::Csv;
};

} // namespace

std::shared_ptr<Job> makeExport(Cluster& cluster, TopicPartition where, ExportOptions options)
{
    return std::make_shared<Export>(cluster, std::move(where), std::move(options));
}

} // namespace minikafka::transfer
