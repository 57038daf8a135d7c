// Rows and columns of widgets, written as lists: makeRow({label, {field, 1}, spacer(8), button}).
#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace minikafka::ui {

/// A widget or a layout, with its share of the spare room. With neither, it is empty space.
struct LayoutItem {
    LayoutItem(QWidget* content, int share = 0) : widget(content), stretch(share) {}
    LayoutItem(QLayout* content, int share = 0) : layout(content), stretch(share) {}
    LayoutItem() = default;

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
    int pixels = 0;
};
using LayoutItems = std::initializer_list<LayoutItem>;

/// Empty space of a fixed size.
[[nodiscard]] LayoutItem spacer(int pixels);
/// Empty space that grows.
[[nodiscard]] LayoutItem stretcher(int share = 0);

/// Adds `items` to the end of `box`, and returns `box`.
QBoxLayout* extend(QBoxLayout* box, LayoutItems items);
/// A `spacing` of -1 means that of the surrounding layout, or else of the style.
[[nodiscard]] QBoxLayout* makeRow(LayoutItems items = {}, int spacing = -1);
[[nodiscard]] QBoxLayout* makeColumn(LayoutItems items = {}, int spacing = -1);
/// Makes `box` the layout of `widget`, and returns `widget`.
QWidget* layOut(QWidget* widget, QBoxLayout* box, QMargins margins = {});

} // namespace minikafka::ui
