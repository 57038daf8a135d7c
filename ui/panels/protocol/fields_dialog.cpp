#include "ui/panels/protocol/fields_dialog.h"

#include "ui/kit/tables.h"
#include "ui/kit/text.h"

namespace minikafka::ui {
namespace {

qsizetype markFieldName(const QString& line, const Colours& colours, QTextCharFormat& format)
{
    format.setForeground(colours.muted);
    return line.indexOf(':') + 1;
}

} // namespace

void showFieldsDialog(QWidget* parent, const Theme& theme, const wire::TrafficLine& line)
{
    auto* dialog = new Dialog("Fields", parent);
    const auto side = [&](const QString& name, const std::string& fields, const QString& ifEmpty) {
        QPlainTextEdit* pane = makeTextPane(name, theme, markFieldName);
        pane->setFont(Theme::monoFont(14));
        pane->setLineWrapMode(QPlainTextEdit::NoWrap);
        pane->setPlainText(fields.empty() ? ifEmpty : toQt(fields));
        return makeColumn({new ElidedLabel(name, "muted", Theme::font(12, QFont::DemiBold)), {pane, 1}});
    };
    QPushButton* close = Dialog::makeDialogButton("Close");
    layOut(
        dialog,
        makeColumn({new ElidedLabel(oneLine(line.request + " from " + line.client), "", Theme::font(16, QFont::Bold)),
                    {makeRow({{side("Request", line.fields->request, "No fields."), 1},
                              {side("Response", line.fields->response,
                                    line.answer.empty() ? "It is held back." : "None was sent."),
                               1}},
                             14),
                     1},
                    makeRow({stretcher(), close})}),
        Dialog::margins);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    dialog->resize(QSize(860, 600).boundedTo(parent->window()->size() - QSize(40, 40)));
    dialog->open();
}

} // namespace minikafka::ui
