// The screen that a class joins from: the address, the code and a QR code, with the guests below them.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QDialog>

namespace minikafka::ui {

class GuestModel;
class QrSign;
class TextSign;
class TopicPicker;

class ShareDialog final : public QDialog {
    Q_OBJECT

public:
    ShareDialog(WindowModel& model, QAction* freeze, QAction* stop, QWidget* window);

private:
    QWidget* makeGuestTable();
    void showSnapshot();
    void showAddress();

    WindowModel& m_model;
    std::shared_ptr<const ShareState> m_shown;
    QrSign* m_qr;
    TextSign* m_address;
    TextSign* m_code;
    QComboBox* m_addresses;
    ElidedLabel* m_summary;
    GuestModel* m_guests;
    TopicPicker* m_topics;
};

} // namespace minikafka::ui
