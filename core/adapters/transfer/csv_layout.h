// Works out the layout of a table: which character separates its cells, and which row is its header.
//
// Spreadsheets often have a title above the header, and we skip it. But a row that is skipped by mistake is lost data.
// So we skip rows only when nothing else makes sense. In doubt, we ask the user.
#pragma once

#include "core/adapters/transfer/options.h"
#include "core/base/io/result.h"

namespace minikafka::transfer {

struct CsvLayout {
    char separator = ',';
    std::size_t start = 0; ///< Where the header or first row starts, after any title and "sep=" line.
    std::string title;     ///< The first line that is skipped, if any.
};

/// `head` is the start of the file.
Result<CsvLayout> layoutOf(std::string_view head, const ImportOptions& options);

/// Whether the cell is a number, a date or JSON. Such a cell is seldom the name of a column.
[[nodiscard]] bool looksLikeData(const std::string& cell);

struct TabbedText {
    std::size_t columns = 1;      ///< The number of cells that most rows have.
    bool hasHeader = false;       ///< The first row surely names the columns.
    bool repeatsFirstKey = false; ///< The first cell appears again below, so the first row is not a header.
};

/// Describes the file, on the assumption that tabs separate its cells.
[[nodiscard]] TabbedText asTabbedText(std::string_view head);

} // namespace minikafka::transfer
