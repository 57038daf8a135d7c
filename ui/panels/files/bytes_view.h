// Shows one batch byte by byte, with each field in a colour, beside a list that names the fields. Pointing at a field
// on either side highlights it on both.
#pragma once

#include "ui/panels/files/lookup_view.h"

#include <QScrollArea>

namespace minikafka::ui {

class HexGrid;

class BytesView final : public QWidget {
public:
    explicit BytesView(const Theme& theme);

    void showBatch(const Lookup& lookup);
    void setLook(bool isStacked, double scale);

private:
    void fillList();

    const Theme& m_theme;
    QBoxLayout* m_layout = makeRow();
    HexGrid* m_grid;
    QScrollArea* m_scroller = new QScrollArea;
    QListWidget* m_list = makeRowList("Fields of the batch");
};

} // namespace minikafka::ui
