// The producer's controls. Its actions are the Producer menu's.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class ProducerPanel final : public Card {
public:
    explicit ProducerPanel(WindowModel& model);

    [[nodiscard]] QAction* produceAction() const { return m_produce; }
    [[nodiscard]] QAction* keepAction() const { return m_keep; }
    /// Makes a button that opens the menu of acknowledgements, and shows the chosen acks.
    [[nodiscard]] QPushButton* makeAcksButton(const char* role);

    /// In a narrow window, other controls shrink to make room for the batching controls.
    void setNarrow(bool isNarrow);

private:
    QMenu* makeStreamMenu();
    void arrange();
    [[nodiscard]] std::optional<RecordSource> source();
    [[nodiscard]] Samples nextSamples() const;
    void produce(std::int64_t count);
    void applyPace();
    void showSample();
    void showSnapshot();

    WindowModel& m_model;
    QLineEdit* m_key = makeField("Key", "no key");
    QLineEdit* m_value = makeField("Value", "value: JSON, or any text");
    RateButton* m_rate = new RateButton("Producing rate", [this] { applyPace(); });
    QAction* m_produce
        = addCommand(this, "&Produce", {"Ctrl+P"}, "Append this record to the end of the log", [this] { produce(1); });
    QAction* m_produceTen = addCommand(this, "Produce &ten", {"Ctrl+Shift+P"}, "Append ten records as one batch",
                                       [this] { produce(10); });
    QAction* m_produceHundred
        = addCommand(this, "Produce a &hundred", {}, "Append a hundred records as one batch", [this] { produce(100); });
    QAction* m_keep = addCommand(this, "&Keep producing", {"Ctrl+Alt+P"}, "Append records at a steady rate",
                                 [this] { applyPace(); });
    QAction* m_samples = addCommand(this, "&Sample orders", {},
                                    "Make up the next record after each. The Producer menu has other streams.", [this] {
                                        showSample();
                                        applyPace();
                                    });
    SampleStream m_stream = SampleStream::Orders; ///< The ready-made stream that the samples come from.
    QMenu* m_batching;
    QMenu* m_acks;
    QPushButton* m_acksButton = makeAcksButton("quiet");
    QPushButton* m_produceButton = buttonFor(m_produce, "Produce", "primary");
    QPushButton* m_batchingButton = menuButton(m_batching, "Batching", "quiet");
    QPushButton* m_tenButton = buttonFor(m_produceTen, "×10");
    QPushButton* m_hundredButton = buttonFor(m_produceHundred, "×100");
    QCheckBox* m_keepBox = checkBoxFor(m_keep, "Keep producing");
    QCheckBox* m_samplesBox = checkBoxFor(m_samples, "Sample orders");
    std::int64_t m_nextSample = 0;
};

} // namespace minikafka::ui
