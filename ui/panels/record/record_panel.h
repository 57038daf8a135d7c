// The whole of the selected record. A long one comes in parts, since a megabyte of text would stall the window.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QPlainTextEdit>

namespace minikafka::ui {

class RecordPanel final : public QWidget {
    Q_OBJECT

public:
    explicit RecordPanel(WindowModel& model, QWidget* parent = nullptr);

private:
    void showSnapshot();
    void showRecord();
    void showPart(qsizetype part);

    WindowModel& m_model;
    ElidedLabel* m_title;
    QLabel* m_subtitle;
    QPlainTextEdit* m_view;
    QWidget* m_controls;
    QWidget* m_pager;
    ElidedLabel* m_partLabel;
    QAction* m_hex;
    QAction* m_previous;
    QAction* m_next;
    std::shared_ptr<const Record> m_record;
    QString m_text;
    qsizetype m_part = 0;
};

} // namespace minikafka::ui
