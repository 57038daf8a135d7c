#include "core/adapters/transfer/job.h"
#include "core/adapters/transfer/row_reader.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::transfer {

std::string shortLabelOf(const NullableBytes& bytes)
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
        preview.format = RowReader::formatOf(options); // The dialog needs the format to offer options that could help.
        return preview;
    }

    // Make the first pass as an import would, but only over the start of the file.
    Result<std::optional<Row>> row;
    for (std::int64_t bytes = 0; bytes < mostBytes && (row = (*reader)->next()) && *row;) {
        bytes += batchBytesAlone((*row)->payload);
        preview.hasTimes = preview.hasTimes || (*row)->timestamp;
    }
    preview.problem = row ? "" : row.error().message;
    if ((*reader)->rewind()) {
        while (preview.lines.size() < shown && (row = (*reader)->next()) && *row)
            preview.lines.push_back({(*row)->line, (*row)->payload.key ? shortLabelOf((*row)->payload.key) : "",
                                     shortLabelOf((*row)->payload.value)});
    }
    if (preview.lines.empty() && preview.problem.empty())
        preview.problem = "It holds no records.";

    Interpretation found = (*reader)->interpretation();
    preview.format = found.format;
    preview.description = std::move(found.description);
    preview.columns = std::move(found.columns);
    preview.keyColumn = std::move(found.keyColumn);
    return preview;
}

} // namespace minikafka::transfer
