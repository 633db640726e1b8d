#include "bridge/engine.hpp"

#include <array>
#include <clocale>
#include <csignal>
#include <string>

#include "bridge/predicates.hpp"
#include "bridge/prolog.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

// The precompiled Prolog library, linked in as it lies on disk.
asm(".pushsection .rodata\n"
    "tacit_library_begin: .incbin \"" TACIT_STATES
    "/library.state\"\n"
    "tacit_induction_begin: .incbin \"" TACIT_STATES
    "/induction.state\"\n"
    "tacit_states_end:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const unsigned char tacit_library_begin[],
    tacit_induction_begin[], tacit_states_end[];

namespace tacit::bridge {

Engine::Engine(Use use) {
#ifdef __SANITIZE_ADDRESS__
    // Prolog loses 35 kB in loading a saved state. What leaks after that is still reported.
    const __lsan::ScopedDisabler while_starting;
#endif
    std::setlocale(LC_CTYPE, "C.UTF-8");
    setenv("LC_ALL", "C.UTF-8", 1);  // Prolog sets its locale from the environment.
    register_predicates();
    const auto [begin, end] = use == Use::induction
                                  ? std::pair(&tacit_induction_begin[0], &tacit_states_end[0])
                                  : std::pair(&tacit_library_begin[0], &tacit_induction_begin[0]);
    PL_set_resource_db_mem(begin, end - begin);

    // Prolog keeps these, and never sees the user's own arguments.
    static std::array<std::string, 4> words{"tacit", "--quiet", "--no-packs",
                                            "--home=" TACIT_PROLOG_HOME};
    static std::array<char*, words.size() + 1> argv{};
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    if (PL_initialise(static_cast<int>(words.size()), argv.data()) == 0) {
        throw std::runtime_error("SWI-Prolog did not start");
    }
    // A collector thread that is still starting when Prolog stops delays it, and makes it complain.
    call("system", Term::compound("set_prolog_gc_thread", {Term::atom("false")}));
    // Prolog keeps SIGSEGV, by which it turns an overflow of the C stack into an error.
    if (use != Use::interactive) {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) std::signal(signal, SIG_DFL);
    }
}

Engine::~Engine() {
#ifdef __SANITIZE_ADDRESS__
    PL_cleanup(PL_CLEANUP_NO_CANCEL);
#else
    // Freeing every clause just before the process ends is of use only to a leak checker.
    PL_cleanup(PL_CLEANUP_NO_CANCEL | PL_CLEANUP_NO_RECLAIM_MEMORY);
#endif
}

void run_toplevel() {
    PL_toplevel();
}

}  // namespace tacit::bridge
