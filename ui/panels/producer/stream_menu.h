// Which of the ready-made streams the producer's samples come from.
#pragma once

#include "core/teaching/actors/record_source.h"
#include "ui/kit/choice_menu.h"

namespace minikafka::ui {

class StreamMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    explicit StreamMenu(QWidget* parent);

    [[nodiscard]] SampleStream stream() const { return m_stream; }
    /// "orders", "clicks" or "readings".
    [[nodiscard]] QString noun() const;
    void reset() { m_stream = SampleStream::Orders; }

Q_SIGNALS:
    void chosen();

private:
    SampleStream m_stream = SampleStream::Orders;
};

} // namespace minikafka::ui
