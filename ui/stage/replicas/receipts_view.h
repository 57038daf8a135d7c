// The list "What the producer was told". It has a line for the answer to each write, the newest first.
#pragma once

#include "core/teaching/narration/receipts.h"
#include "ui/kit/item_models.h"
#include "ui/kit/theme.h"

#include <QListView>

namespace minikafka::ui {

[[nodiscard]] QColor colourOf(ReceiptLine::Tone tone, const Colours& colours);

class ReceiptsView final : public QListView {
public:
    explicit ReceiptsView(const Theme& theme);

    void setLines(const std::vector<ReceiptLine>& lines) { m_lines->setRows(lines); }

private:
    void paintEvent(QPaintEvent* event) override;

    const Theme& m_theme;
    RowTable<ReceiptLine>* m_lines;
};

} // namespace minikafka::ui
