// Working out how a table is laid out: what separates its cells, and which row is its header.
//
// Spreadsheets often have a title above the header, and that is passed over. But a row that is passed over by mistake
// is data that is lost. So this happens only where no other reading makes sense. In doubt, the user is asked.
#pragma once

#include "core/adapters/transfer/options.h"
#include "core/base/io/result.h"

namespace minikafka::transfer {

struct CsvLayout {
    char separator = ',';
    std::size_t start = 0; ///< Of the header or the first row: after any title, and Excel's "sep=" line.
    std::string title;     ///< The first line that is passed over, if any.
};

/// Judges by the first rows of a file.
Result<CsvLayout> layoutOf(std::string_view head, const ImportOptions& options);

/// A number, a date or JSON, which is seldom the name of a column.
[[nodiscard]] bool looksLikeData(const std::string& cell);

struct TabbedText {
    std::size_t columns = 1;      ///< In most of its rows.
    bool hasHeader = false;       ///< Its first row surely names the columns.
    bool repeatsFirstKey = false; ///< So its first row surely does not.
};

/// What a file would be, if tabs separate its cells.
[[nodiscard]] TabbedText asTabbedText(std::string_view head);

} // namespace minikafka::transfer
