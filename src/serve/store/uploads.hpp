#pragma once

#include "workspace/files.hpp"

/// Files that the owner drops on the page. Each is kept in their own workspace while it is read.
namespace tacit::serve {

class Upload {
public:
    /// Only the last part of `name` counts. Throws logic::InputError.
    Upload(const std::filesystem::path& workspace, std::string_view name);
    Upload(const Upload&) = delete;
    Upload& operator=(const Upload&) = delete;
    /// Deletes it.
    ~Upload();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    void write(std::string_view bytes) const { file_->write(bytes); }

private:
    std::filesystem::path path_;
    std::optional<workspace::Descriptor> file_;
};

/// Whether a file may be given this name.
[[nodiscard]] bool is_upload_name(std::string_view name);

/// Deletes what a server that was killed left behind, since `forget` would not reach it.
void discard_uploads(const std::filesystem::path& workspace);

}  // namespace tacit::serve
