#include "serve/store/uploads.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <climits>

#include "readers/io/text.hpp"
#include "serve/store/logins.hpp"

namespace tacit::serve {
namespace {

namespace fs = std::filesystem;

constexpr const char* upload_prefix = ".upload-";

}  // namespace

Upload::Upload(const fs::path& workspace, std::string_view name)
    : path_(workspace / (upload_prefix + new_secret()) / fs::path(name).filename()) {
    mkdir(path_.parent_path().c_str(), S_IRWXU);  // If this fails, so does the next.
    file_.emplace(path_, O_WRONLY | O_CREAT | O_EXCL);
}

Upload::~Upload() {
    std::error_code gone;
    fs::remove_all(path_.parent_path(), gone);
}

bool is_upload_name(std::string_view name) {
    const std::string last = fs::path(name).filename();
    return readers::is_text(name) && last.find_first_not_of('.') != last.npos &&
           last.size() <= NAME_MAX;
}

void discard_uploads(const fs::path& workspace) {
    std::error_code error;
    for (fs::directory_iterator entry(workspace, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        if (entry->path().filename().string().starts_with(upload_prefix))
            fs::remove_all(*entry, error);
    }
}

}  // namespace tacit::serve
