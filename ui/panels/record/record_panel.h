// The whole of the selected record. A long one comes in parts, since a megabyte of text would stall the window.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QPlainTextEdit>

namespace minikafka::ui {

class RecordPanel final : public QWidget {
public:
    explicit RecordPanel(WindowModel& model);

private:
    [[nodiscard]] QMenu* makeFormatMenu();
    void follow();
    void showSnapshot();
    void showRecord();
    void showPart(qsizetype part);

    WindowModel& m_model;
    ElidedLabel* m_title = new ElidedLabel({}, "", Theme::font(15, QFont::DemiBold));
    QLabel* m_subtitle = paragraph({}, "muted", Theme::font(12));
    QPlainTextEdit* m_view;
    QWidget* m_controls = new QWidget;
    QWidget* m_pager = new QWidget;
    ElidedLabel* m_partLabel = new ElidedLabel({}, "muted");
    QAction* m_follow
        = addCommand(this, "Follow this record", {},
                     "Go through its way on the cluster map, from the key to the commit", [this] { follow(); });
    QPushButton* m_followButton = buttonFor(m_follow, "Follow this record", "small");
    QAction* m_previous = addCommand(this, "Previous", {}, "The part before", [this] { showPart(m_part - 1); });
    QAction* m_next = addCommand(this, "Next", {}, "The part after", [this] { showPart(m_part + 1); });
    std::shared_ptr<const Record> m_record;
    ByteFormats m_formats;
    QString m_text;
    qsizetype m_part = 0;
};

} // namespace minikafka::ui
