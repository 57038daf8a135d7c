// A topic as a file. JSON Lines holds every byte and can be imported again; CSV is for reading in a spreadsheet.
#include "core/record/record_json.h"
#include "core/text/csv.h"
#include "core/text/encoding.h"
#include "core/text/text.h"
#include "core/transfer/scan.h"

#include <QDateTime>
#include <QFileInfo>
#include <QSaveFile>

namespace minikafka::transfer {
namespace {

std::string textOf(const NullableBytes& bytes)
{
    return !bytes || isUtf8(*bytes) ? bytes.value_or("") : "base64:" + toBase64(*bytes);
}

std::string valueCell(const NullableBytes& value)
{
    const auto type = kindOf(value) == ValueKind::Json ? json::Value(*value).type() : json::Type::Null;
    if (type == json::Type::Number) // Its minus is no formula.
        return *value;
    return csvCell(type == json::Type::String ? json::Value(*value).string() : textOf(value));
}

void appendCsv(std::string& out, int partition, const Record& record)
{
    std::string headers;
    for (const Header& header : record.payload.headers)
        append(headers, headers.empty() ? "" : ", ", header.key, "=", textOf(header.value));
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(record.timestamp).toUTC();
    append(out, partition, ",", record.offset, ",",
           record.timestamp < 0 ? "" : time.toString(Qt::ISODateWithMs).toStdString(), ",",
           csvCell(textOf(record.payload.key)), ",", valueCell(record.payload.value), ",", csvCell(headers), "\r\n");
}

/// The file appears whole or not at all.
class Export final : public Scan {
public:
    Export(Cluster& cluster, TopicPartition where, const ExportOptions& options)
        : Scan(cluster, std::move(where))
        , m_file(QString::fromStdString(options.file))
        , m_options(options)
        , m_isCsv((options.format ? options.format : findFormat(QFileInfo(m_file.fileName()).suffix().toStdString()))
                  == Format::Csv)
    {
    }

    [[nodiscard]] Progress progress() const override { return {"Exporting " + topic(), share(), recordsSeen()}; }
    [[nodiscard]] std::string leftBehind() const override { return "No file was written."; }

private:
    [[nodiscard]] tl::unexpected<Error> cannotSave() const
    {
        return fail(ErrorCode::Io,
                    QString("Cannot save %1: %2.").arg(m_file.fileName(), m_file.errorString()).toStdString());
    }

    Result<void> write(const std::string& text)
    {
        return m_file.write(text.data(), std::ssize(text)) == std::ssize(text) ? Result<void>{} : cannotSave();
    }

    Result<void> begin() override
    {
        if (const QFileInfo there(m_file.fileName()); there.exists() && !there.isFile())
            return fail(ErrorCode::InvalidArgument,
                        concat(m_file.fileName().toStdString(), " is not an ordinary file."));
        if (!m_options.replaces && QFileInfo::exists(m_file.fileName()))
            return fail(ErrorCode::Conflict,
                        m_options.file + " exists already. To write over it, say replace=yes, or --replace.");
        if (!m_file.open(QIODevice::WriteOnly))
            return cannotSave();
        return write(m_isCsv ? concat(utf8Bom, "partition,offset,time,key,value,headers\r\n") : "");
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
            if (hasSeveralPartitions())
                text.insert(start + 1, concat(R"("partition":)", partition, ","));
            text += '\n';
        }
        return write(text);
    }

    Result<Outcome> finish() override
    {
        if (!m_file.commit())
            return cannotSave();
        return concat("Exported ", counted(recordsSeen(), "record"), " of ", topic(), " to ",
                      m_options.shownAs.empty() ? m_options.file : m_options.shownAs);
    }

    QSaveFile m_file;
    ExportOptions m_options;
    bool m_isCsv;
};

} // namespace

std::shared_ptr<Job> makeExport(Cluster& cluster, TopicPartition where, ExportOptions options)
{
    return std::make_shared<Export>(cluster, std::move(where), options);
}

} // namespace minikafka::transfer
