// The web page around the window. resources/browser/page/main.js is the other side.
#pragma once

#include "core/runtime/platform.h"
#include "ui/model/host.h"

namespace minikafka {

/// There is only one, and it lives as long as the page.
class Page final : public ui::BrowserPage {
public:
    [[nodiscard]] static Page& instance();

    [[nodiscard]] QUrl address() const override;
    void showAddress(const QUrl& address) override;
    void chooseFile(const QStringList& suffixes, std::function<void(const QString&)> answer) override;
    [[nodiscard]] QString downloadsFolder() const override { return "/Downloads"; }
    Result<void> saveAsZip(const QString& folder, const QString& zipFile) override;
    [[nodiscard]] Guest guest() const override;

    [[nodiscard]] static bool prefersDark();
    /// Takes away the progress bar.
    static void showWindow();
    /// Says whether a tablet should show its keyboard.
    static void showKeyboard(bool shows);
    /// For Platform::whenWritesAreKept.
    void whenWritesAreKept(std::function<void()> next);
    /// For Platform::post. The page's policy lets it reach only the host that has served it.
    std::shared_ptr<void> post(const HttpPost& request, Reply<HttpAnswer> reply);

    // The page calls these when it has an answer.
    std::function<void(const QString&)> fileChosen;
    std::function<void()> writesAreKept;
    Reply<HttpAnswer> postAnswered;
};

} // namespace minikafka
