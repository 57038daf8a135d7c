// Draws a ring around each control that the lesson's first unmet goal needs.
#pragma once

#include "ui/model/window_model.h"

#include <QPointer>
#include <QWidget>

namespace minikafka::ui {

class Pointer final : public QObject {
    Q_OBJECT

public:
    Pointer(WindowModel& model, QWidget* window);

    /// The accessible name of the widget that a goal means by `control`.
    [[nodiscard]] static QString widgetNameOf(std::string_view control);

private:
    void showSnapshot();

    WindowModel& m_model;
    QWidget* m_window;
    std::vector<std::string> m_controls;
    QList<QPointer<QWidget>> m_rings;
};

} // namespace minikafka::ui
