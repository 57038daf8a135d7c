// The switch for the HTTP port.
#pragma once

#include "ui/shell/port_switch.h"

namespace minikafka::ui {

class HttpSwitch final : public PortSwitch {
public:
    HttpSwitch(WindowModel& model, Banner& banner, int port, QWidget* parent = nullptr)
        : PortSwitch(Kind::Http, model, banner, port, parent)
    {
    }
};

} // namespace minikafka::ui
