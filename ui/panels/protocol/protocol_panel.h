// What Kafka clients ask and what the broker answers, in plain words.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QTimer>

class QLineEdit;
class QListView;

namespace minikafka::ui {

class TrafficModel;

class ProtocolPanel final : public Card {
    Q_OBJECT

public:
    ProtocolPanel(WindowModel& model, QAction* portSwitch, QWidget* parent = nullptr);

    /// Whether the Kafka port is on, or has been spoken to, or a lesson is about it.
    [[nodiscard]] bool isWanted() const;
    [[nodiscard]] QAction* connectAction() const { return m_connect; }
    [[nodiscard]] QAction* belowAction() const { return m_below; }
    /// Below the stage it is a card with a title, and otherwise a tab.
    void setWide(bool isWide);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showIfDue();
    void showLines();

    WindowModel& m_model;
    TrafficModel* m_lines;
    QLineEdit* m_filter;
    QListView* m_list;
    QLabel* m_nothing;
    QCheckBox* m_routine;
    QHBoxLayout* m_footer;
    QAction* m_connect;
    QAction* m_below;
    QPushButton* m_connectButton;
    std::shared_ptr<const std::vector<wire::TrafficLine>> m_shown;
    bool m_isForLesson = false;
    QTimer m_rest;
};

} // namespace minikafka::ui
