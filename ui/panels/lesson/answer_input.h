// The controls with which a learner answers a question: a tile for each choice, or a field for a number.
#pragma once

#include "core/adapters/votes/prompt.h"
#include "ui/kit/widgets.h"

namespace minikafka::ui {

class AnswerInput final : public QWidget {
    Q_OBJECT

public:
    enum class Look {
        Column, ///< For the lesson's panel.
        Row,    ///< For a projector. The choices have letters, and one click gives the answer where it can.
    };

    /// `given` is what has been chosen or typed so far.
    AnswerInput(const Prompt& prompt, const std::vector<std::string>& given, const Colours& colours, int pixels,
                Look look);

    /// Empty until something is chosen or typed.
    [[nodiscard]] std::vector<std::string> answer() const;

Q_SIGNALS:
    void changed();
    void submitted();

private:
    void addNumberField(const std::vector<std::string>& given, int pixels);

    std::vector<std::pair<QAbstractButton*, std::string>> m_choices;
    QLineEdit* m_number = nullptr;
};

} // namespace minikafka::ui
