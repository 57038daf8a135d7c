// Shows one batch byte by byte, with each field in a colour, beside a list that names the fields. Pointing at a field
// on either side highlights it on both.
#pragma once

#include "core/kafka/log/storage.h"
#include "ui/kit/widgets.h"

#include <QScrollArea>

class QListWidget;

namespace minikafka::ui {

class HexGrid;

class BytesView final : public QWidget {
    Q_OBJECT

public:
    explicit BytesView(const Theme& theme);

    /// Null shows nothing.
    void showBatch(const Lookup* lookup);
    void setStacked(bool isStacked);

    void setScale(double scale);

private:
    void fillList();

    const Theme& m_theme;
    QBoxLayout* m_layout = makeRow();
    HexGrid* m_grid;
    QScrollArea* m_scroller = new QScrollArea;
    QListWidget* m_list;
};

} // namespace minikafka::ui
