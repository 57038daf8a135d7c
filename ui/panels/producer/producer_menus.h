// The menus of the producer's settings.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

class QPushButton;

namespace minikafka::ui {

/// Which of the ready-made streams the producer's samples come from.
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

/// How large a batch gets, how long the producer waits to fill it, and how it is compressed.
class BatchingMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    BatchingMenu(WindowModel& model, QWidget* parent);
};

/// Which acknowledgement the producer waits for, and what it does when none comes.
class AcksMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    AcksMenu(WindowModel& model, QWidget* parent);

    /// Makes a button that opens this menu, and shows the chosen acks.
    [[nodiscard]] QPushButton* makeOpener(const char* role);

private:
    WindowModel& m_model;
};

} // namespace minikafka::ui
