// Shows what a file's first rows would become, and lets the user correct each guess before anything is appended.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QDialog>

class QLineEdit;
class QStandardItemModel;

namespace minikafka::ui {

class ImportDialog final : public QDialog {
    Q_OBJECT

public:
    /// With no `topic`, it suggests one after the file.
    ImportDialog(WindowModel& model, const QString& file, const std::string& topic, QWidget* window);

private:
    QLayout* makeChoices();
    /// Those that only some files need.
    QLayout* makeFurtherChoices();
    void askForPreview();
    void showSnapshot();
    void showPreview();
    void showVerdict();
    void start();
    [[nodiscard]] std::string topic() const;

    WindowModel& m_model;
    transfer::ImportOptions m_options;
    std::shared_ptr<const transfer::Preview> m_preview;
    QLineEdit* m_topic;
    QComboBox* m_format;
    QComboBox* m_key;
    QComboBox* m_separator;
    QComboBox* m_header;
    QComboBox* m_encoding;
    QComboBox* m_headerLine;
    QComboBox* m_times;
    QCheckBox* m_whole;
    QStandardItemModel* m_rows;
    QLabel* m_verdict;
    QPushButton* m_start;
};

} // namespace minikafka::ui
