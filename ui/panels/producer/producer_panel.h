// The producer's controls. Its actions are the Producer menu's.
#pragma once

#include "ui/kit/rate_button.h"
#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"
#include "ui/panels/producer/producer_menus.h"

#include <QLineEdit>

namespace minikafka::ui {

class ProducerPanel final : public Card {
    Q_OBJECT

public:
    explicit ProducerPanel(WindowModel& model);

    [[nodiscard]] QAction* produceAction() const { return m_produce; }
    [[nodiscard]] QAction* keepAction() const { return m_keep; }
    [[nodiscard]] AcksMenu& acksMenu() const { return *m_acks; }

    /// In a narrow window, other controls shrink to make room for the batching controls.
    void setNarrow(bool isNarrow);

private:
    void arrange();
    [[nodiscard]] std::optional<RecordSource> source();
    [[nodiscard]] Samples nextSamples() const;
    void produce(std::int64_t count);
    void applyPace();
    void showSample();
    void showSnapshot();

    WindowModel& m_model;
    QLineEdit* m_key = withName(new QLineEdit, "Key");
    QLineEdit* m_value = withName(new QLineEdit, "Value");
    RateButton* m_rate = new RateButton("Producing rate");
    QAction* m_produce;
    QAction* m_produceTen;
    QAction* m_produceHundred;
    QAction* m_keep;
    QAction* m_samples;
    StreamMenu* m_streams = new StreamMenu(this);
    QMenu* m_batching;
    AcksMenu* m_acks;
    QPushButton* m_acksButton = nullptr;
    QPushButton* m_produceButton = nullptr;
    QPushButton* m_batchingButton = nullptr;
    QPushButton* m_tenButton = nullptr;
    QPushButton* m_hundredButton = nullptr;
    QCheckBox* m_keepBox = nullptr;
    QCheckBox* m_samplesBox = nullptr;
    std::int64_t m_nextSample = 0;
};

} // namespace minikafka::ui
