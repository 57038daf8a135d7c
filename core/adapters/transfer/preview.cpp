#include "core/adapters/transfer/job.h"
#include "core/adapters/transfer/row_reader.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::transfer {

std::string glimpseOf(const NullableBytes& bytes)
{
    constexpr std::size_t longest = 200;
    return bytes ? labelOfBytes(*bytes, longest) : "null";
}

Preview previewOf(const ImportOptions& options)
{
    constexpr std::int64_t mostBytes = std::int64_t(1) << 20;
    constexpr std::size_t shown = 20;
    Preview preview{options, options.format};
    const auto reader = RowReader::open(options);
    if (!reader) {
        preview.problem = reader.error().message;
        preview.format = RowReader::formatOf(options); // So that the choices that could mend it are offered.
        return preview;
    }

    // As an import would, but only as far as is quick.
    Result<std::optional<Row>> row;
    for (std::int64_t bytes = 0; bytes < mostBytes && (row = (*reader)->next()) && *row;) {
        bytes += batchBytesAlone((*row)->payload);
        preview.hasTimes = preview.hasTimes || (*row)->timestamp;
    }
    preview.problem = row ? "" : row.error().message;
    if ((*reader)->rewind()) {
        while (preview.lines.size() < shown && (row = (*reader)->next()) && *row)
            preview.lines.push_back({(*row)->line, (*row)->payload.key ? glimpseOf((*row)->payload.key) : "",
                                     glimpseOf((*row)->payload.value)});
    }
    if (preview.lines.empty() && preview.problem.empty())
        preview.problem = "It holds no records.";

    Reading reading = (*reader)->reading();
    preview.format = reading.format;
    preview.description = std::move(reading.description);
    preview.columns = std::move(reading.columns);
    preview.keyColumn = std::move(reading.keyColumn);
    return preview;
}

} // namespace minikafka::transfer
