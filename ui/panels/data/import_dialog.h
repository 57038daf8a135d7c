// Shows what a file's first rows would become, and lets the user correct each guess before anything is appended.
#pragma once

#include "ui/kit/dialogs.h"
#include "ui/model/window_model.h"

#include <QStandardItemModel>

namespace minikafka::ui {

class ImportDialog final : public Dialog {
public:
    /// If `topic` is empty, the dialog suggests a name that it makes from the file's name.
    ImportDialog(WindowModel& model, const QString& file, const std::string& topic, QWidget* window);

private:
    QLayout* makeChoices();
    /// The choices that only some files need.
    QLayout* makeFurtherChoices();
    void askForPreview();
    void showSnapshot();
    void showPreview();
    void showVerdict();
    [[nodiscard]] std::string topic() const { return m_topic->text().trimmed().toStdString(); }

    WindowModel& m_model;
    transfer::ImportOptions m_options;
    std::shared_ptr<const transfer::Preview> m_preview;
    QLineEdit* m_topic;
    QComboBox* m_format = new ElidedComboBox;
    QComboBox* m_key = new ElidedComboBox;
    QComboBox* m_separator = new ElidedComboBox;
    QComboBox* m_header = new ElidedComboBox;
    QComboBox* m_encoding = new ElidedComboBox;
    QComboBox* m_headerLine = withName(new QComboBox, "Header line");
    QComboBox* m_times = withName(new QComboBox, "Times");
    QCheckBox* m_whole = withName(new QCheckBox("Store each row whole"), "Store each row whole");
    QStandardItemModel* m_rows = new QStandardItemModel(0, 3, this);
    QLabel* m_verdict = withName(paragraph({}, "muted"), "Verdict");
    QPushButton* m_start = makeDialogButton("Import", "primary");
};

} // namespace minikafka::ui
