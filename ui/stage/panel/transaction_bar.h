// A row under the picture while a transaction is open: whose it is, and the buttons that end it.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class TransactionBar final : public QFrame {
    Q_OBJECT

public:
    /// Its actions belong in the Producer menu.
    explicit TransactionBar(WindowModel& model);

    void setScale(double scale);

private:
    void askToBegin();
    void showSnapshot();
    void showOwn();
    void showOther();

    WindowModel& m_model;
    std::string m_otherId;
    QAction* m_begin
        = addCommand(this, "Be&gin a transaction…", {}, "What the producer writes then counts together, or not at all",
                     [this] { askToBegin(); });
    QAction* m_commit = addCommand(this, "Commit the transaction", {}, "All of its records count",
                                   [this] { m_model.run(Command{command::CommitTransaction{}, {}}); });
    QAction* m_abort
        = addCommand(this, "Abort the transaction", {}, "Its records stay in the log, and none of them counts",
                     [this] { m_model.run(Command{command::AbortTransaction{}, {}}); });
    ElidedLabel* m_ownText = withName(new ElidedLabel, "Own transaction");
    ElidedLabel* m_otherText = withName(new ElidedLabel, "Open transaction");
    QPushButton* m_abortOther = withName(makeButton("Abort it", "small"), "Abort it");
    QWidget* m_own = layOut(new QWidget, makeRow({{m_ownText, 1},
                                                  buttonFor(m_commit, "Commit transaction", "urgent"),
                                                  buttonFor(m_abort, "Abort transaction", "small")},
                                                 6));
    QWidget* m_other = layOut(new QWidget, makeRow({{m_otherText, 1}, m_abortOther}, 6));
};

} // namespace minikafka::ui
