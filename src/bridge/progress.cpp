#include "bridge/progress.hpp"

#include "bridge/foreign.hpp"

namespace tacit::bridge {
namespace {

thread_local ilp::Progress listener;

}  // namespace

ProgressListener::ProgressListener(ilp::Progress listen) {
    listener = std::move(listen);
}

ProgressListener::~ProgressListener() {
    listener = nullptr;
}

void report_progress(std::string_view text) {
    poll_signals();
    if (listener) listener(text);
}

}  // namespace tacit::bridge
