#include "ui/kit/layout.h"

namespace minikafka::ui {

LayoutItem spacer(int pixels)
{
    LayoutItem item;
    item.pixels = pixels;
    return item;
}

LayoutItem stretcher(int share)
{
    return {static_cast<QWidget*>(nullptr), share};
}

QBoxLayout* extend(QBoxLayout* box, LayoutItems items)
{
    for (const LayoutItem& item : items) {
        if (item.widget)
            box->addWidget(item.widget, item.stretch);
        else if (item.layout)
            box->addLayout(item.layout, item.stretch);
        else if (item.pixels > 0)
            box->addSpacing(item.pixels);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

QBoxLayout* makeRow(LayoutItems items, int spacing)
{
    auto* box = new QHBoxLayout;
    box->setSpacing(spacing);
    return extend(box, items);
}

QBoxLayout* makeColumn(LayoutItems items, int spacing)
{
    auto* box = new QVBoxLayout;
    box->setSpacing(spacing);
    return extend(box, items);
}

QWidget* layOut(QWidget* widget, QBoxLayout* box, QMargins margins)
{
    box->setContentsMargins(margins);
    widget->setLayout(box);
    return widget;
}

} // namespace minikafka::ui
