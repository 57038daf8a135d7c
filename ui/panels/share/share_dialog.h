// The screen that a class joins from: the address, the code and a QR code, with the guests below them.
#pragma once

#include "ui/kit/dialogs.h"
#include "ui/kit/item_models.h"
#include "ui/model/window_model.h"
#include "ui/panels/share/signs.h"

namespace minikafka::ui {

class TopicPicker;

class ShareDialog final : public Dialog {
    Q_OBJECT

public:
    ShareDialog(WindowModel& model, QAction* freeze, QAction* stop, QWidget* window);

private:
    QWidget* makeGuestTable();
    void showSnapshot();
    void showAddress();

    WindowModel& m_model;
    std::shared_ptr<const ShareState> m_shown;
    QrSign* m_qr = new QrSign;
    TextSign* m_address = new TextSign("Address", "");
    TextSign* m_code = new TextSign("Join code", "step");
    QComboBox* m_addresses = withName(new QComboBox, "Network");
    ElidedLabel* m_summary = new ElidedLabel({}, "muted");
    RowTable<http::GuestInfo>* m_guests; ///< In the order of joining, so no row moves away from under the mouse.
    TopicPicker* m_topics;
};

} // namespace minikafka::ui
