// The controls for following one record: a button for each of its stops, and Next. The caption tells the stop.
//
// To let a class watch a new record, the bar pauses time, and lets it run only while the current stop is awaited.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class JourneyBar final : public QWidget {
public:
    explicit JourneyBar(WindowModel& model);

    /// Produces a record, and follows it.
    [[nodiscard]] QAction* followAction() const { return m_follow; }
    void setProduceAction(QAction* produce) { m_produce = produce; }
    void setScale(double scale);
    /// For a clicker's keys. They return whether a record is being followed on stage.
    bool goForward();
    bool goBack();

private:
    void resizeEvent(QResizeEvent* /*event*/) override { showStops(); }
    void followNewRecord();
    void setPaused(bool isPaused);
    void steerTime();
    void showSnapshot();
    void showStops();
    [[nodiscard]] std::int64_t appendedSoFar() const;

    WindowModel& m_model;
    QAction* m_produce = nullptr;
    QAction* m_follow
        = addCommand(this, "Fo&llow a record", {}, "Produce one record, and go with it all the way to its commit",
                     [this] { followNewRecord(); });
    QList<QPushButton*> m_stops;
    QPushButton* m_next = makeButton("Next stop", "urgent");
    QPushButton* m_close = withName(makeButton("×", "small"), "Stop following");
    double m_scale = 1;
    std::optional<std::int64_t> m_appendedBefore; ///< Set while the record to be followed is being produced.
    bool m_hasPaused = false;                     ///< Time ran before, so it runs again when the journey ends.
    bool m_awaitsStop = false;                    ///< The user has gone to a stop that may not have happened yet.
    bool m_isLettingTimeRun = false;
};

} // namespace minikafka::ui
