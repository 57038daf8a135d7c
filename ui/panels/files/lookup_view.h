// The three steps that find an offset, side by side: the segment, the index entry, and the batches that are read.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QListWidget>

namespace minikafka::ui {

/// A list in a fixed-width font, in the look of a text pane.
[[nodiscard]] QListWidget* makeRowList(const QString& accessibleName);

class LookupView final : public QWidget {
public:
    explicit LookupView(WindowModel& model);

    void showTopic(const TopicSnapshot& topic, const Lookup* lookup);
    /// Stacked means one step above the other, for a narrow place. `scale` enlarges the fonts.
    void setLook(bool isStacked, double scale);

private:
    void resizeEvent(QResizeEvent*) override
    {
        for (Step& step : m_steps)
            paintRows(step);
    }

    struct Row {
        QString text;
        std::optional<Offset> leadsTo = {}; ///< The offset that a click selects. Without it, the row is only a remark.
        bool isChosen = false;
        bool isDamaged = false;
        QString brief = {}; ///< For a list too narrow for `text`.

        bool operator==(const Row&) const = default;
    };
    struct Step {
        ElidedLabel* title = nullptr;
        QListWidget* list = nullptr;
        std::vector<Row> rows;
    };

    [[nodiscard]] static std::vector<Row> segmentRows(const TopicSnapshot& topic, const Lookup* lookup);
    static std::vector<Row> indexRows(const Lookup& lookup);
    static std::vector<Row> batchRows(const Lookup& lookup);
    void fill(Step& step, std::vector<Row> rows);
    void paintRows(Step& step);

    WindowModel& m_model;
    QBoxLayout* m_layout = makeRow({}, 8);
    double m_scale = 1;
    std::array<Step, 3> m_steps;
};

} // namespace minikafka::ui
