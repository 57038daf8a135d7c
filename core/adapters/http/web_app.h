// The browser build of Mini Kafka, served at /app/. Each student who opens it gets a broker of their own, in their
// browser, so a class needs no internet. It is the folder that `./run web` makes.
#pragma once

#include "core/adapters/http/message.h"
#include "core/base/io/file_system.h"

#include <map>

namespace minikafka::http {

class WebApp {
public:
    WebApp(FileSystem& disk, Path folder) : m_disk(disk), m_folder(std::move(folder)) {}

    [[nodiscard]] bool isPresent() const { return !m_folder.empty() && m_disk.state(m_folder / "index.html"); }
    /// `name` is the part of the path after "/app/". The response borrows from this object.
    [[nodiscard]] Response serve(std::string_view name);

private:
    FileSystem& m_disk;
    Path m_folder;
    /// The files of the subfolder, which never change. Everybody who is downloading one shares these bytes.
    std::map<std::string, std::string, std::less<>> m_lasting;
};

} // namespace minikafka::http
