// One batch byte by byte, with each field in a colour, beside a list that names the fields. Pointing at either side
// picks the field out on both.
#pragma once

#include "core/kafka/log/storage.h"
#include "ui/kit/theme.h"

#include <QWidget>

class QBoxLayout;
class QListWidget;
class QScrollArea;

namespace minikafka::ui {

class HexGrid;

class BytesView final : public QWidget {
    Q_OBJECT

public:
    explicit BytesView(const Theme& theme, QWidget* parent = nullptr);

    /// Null shows nothing.
    void showBatch(const Lookup* lookup);
    void setStacked(bool isStacked);

    void setScale(double scale);

private:
    void fillList();

    const Theme& m_theme;
    QBoxLayout* m_layout;
    HexGrid* m_grid;
    QScrollArea* m_scroller;
    QListWidget* m_list;
};

} // namespace minikafka::ui
