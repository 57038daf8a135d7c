// What Kafka clients ask and what the broker answers, in plain words.
#pragma once

#include "ui/kit/throttle.h"
#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QListView>

namespace minikafka::ui {

class TrafficModel;

class ProtocolPanel final : public Card {
public:
    ProtocolPanel(WindowModel& model, QAction* portSwitch, QWidget* parent = nullptr);

    /// Whether the Kafka port is on, or a client has sent a request, or the lesson is about the protocol.
    [[nodiscard]] bool isWanted() const;
    [[nodiscard]] QAction* connectAction() const { return m_connect; }
    [[nodiscard]] QAction* belowAction() const { return m_below; }
    /// Below the stage it is a card with a title, and otherwise a tab.
    void setWide(bool isWide);
    /// Above 1, its type is large enough for a projector.
    void setScale(double scale);

private:
    void showEvent(QShowEvent*) override { showLines(); }

    void showLines();

    WindowModel& m_model;
    TrafficModel* m_lines;
    QLineEdit* m_filter = makeField("Filter the requests", "Filter: a client, a request, a word", "quiet");
    QListView* m_list = new QListView;
    QLabel* m_nothing = paragraph({}, "muted", Theme::font(12));
    QCheckBox* m_routine = withName(new QCheckBox, "Heartbeats");
    QHBoxLayout* m_footer = new QHBoxLayout;
    QAction* m_connect;
    QAction* m_below = addToggle(this, "Protocol below the log", {}, [] {});
    QPushButton* m_connectButton = buttonFor(m_connect, "Connect…", "small");
    std::shared_ptr<const std::vector<wire::TrafficLine>> m_shown;
    bool m_isForLesson = false;
    Throttle m_throttle{200, [this] {
                            if (isVisible() && m_shown != m_model.snapshot().traffic)
                                showLines();
                        }};
};

} // namespace minikafka::ui
