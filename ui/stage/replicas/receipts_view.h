// The list "What the producer was told". It has a line for the answer to each write, the newest first.
#pragma once

#include "core/teaching/narration/receipts.h"
#include "ui/kit/theme.h"

#include <QListView>

class QStandardItemModel;

namespace minikafka::ui {

[[nodiscard]] QColor colourOf(ReceiptLine::Tone tone, const Colours& colours);

class ReceiptsView final : public QListView {
    Q_OBJECT

public:
    explicit ReceiptsView(const Theme& theme, QWidget* parent = nullptr);

    void setLines(const std::vector<ReceiptLine>& lines);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Theme& m_theme;
    QStandardItemModel* m_rows;
    std::vector<ReceiptLine> m_lines;
};

} // namespace minikafka::ui
