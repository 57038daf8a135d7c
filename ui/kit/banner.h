// A line above the stage for what the user must know, with buttons for what can be done about it. It never takes the
// keyboard focus and never blocks the window. Of several notices it shows the newest, except that a notice about the
// HTTP port waits until the others are gone.
#pragma once

#include "ui/kit/widgets.h"

namespace minikafka::ui {

struct Notice {
    /// A notice replaces an earlier one of its kind.
    enum class Kind { Folder, Http, Files, Refusal, Sandbox, Kafka, Cluster };
    struct Remedy {
        QString text;
        std::function<void()> apply;
    };

    Kind kind;
    QString text;
    std::vector<Remedy> remedies = {};
    bool isGood = false;
};

class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();

    void post(Notice notice);
    void withdraw(Notice::Kind kind);

private:
    void showNewest();

    QLabel* m_text = paragraph({});
    QHBoxLayout* m_buttons = new QHBoxLayout;
    std::vector<Notice> m_notices;
};

} // namespace minikafka::ui
