#include "bridge/requests.hpp"

namespace tacit::bridge {
namespace {

using policy::field_count;

/// Writes requests straight to Prolog's stack, since as Terms they would be kept for ever.
class RequestWriter {
public:
    void write(term_t target, const policy::Request& request) const {
        for (std::size_t i = 0; i < field_count; ++i) {
            if (const auto& field = request.fields[i]) {
                put(fields_ + i, *field);
            } else {
                check(PL_put_term(fields_ + i, unknown_fields_ + i));
            }
        }
        put(parts_ + 2, request.attributes);
        write_context(fields_ + field_count, request.context);
        check(PL_cons_functor_v(target, request_, fields_));
    }

private:
    void write_context(term_t target, const spacetime::Context& context) const {
        if (context.position) {
            check(PL_put_float(parts_, context.position->lat));
            check(PL_put_float(parts_ + 1, context.position->lon));
            check(PL_cons_functor_v(parts_, at_, parts_));
        } else {
            check(PL_put_term(parts_, unknown_position_.C_));
        }
        check(context.time ? PL_put_int64(parts_ + 1, context.time->time_since_epoch().count())
                           : PL_put_term(parts_ + 1, unknown_time_.C_));
        check(PL_cons_functor_v(target, context_, parts_));
    }

    static Term unknown(std::string_view part) {
        return Term::compound("$unknown", {Term::atom(part)});
    }

    static term_t unknown_fields() {
        const term_t first = PL_new_term_refs(field_count);
        for (std::size_t i = 0; i < field_count; ++i)
            put(first + i, unknown(policy::field_names[i]));
        return first;
    }

    functor_t request_ = PlFunctor("request", field_count + 1).C_;
    functor_t context_ = PlFunctor("context", 3).C_;
    functor_t at_ = PlFunctor("at", 2).C_;
    term_t fields_ = PL_new_term_refs(field_count + 1);
    term_t parts_ = PL_new_term_refs(3);
    term_t unknown_fields_ = unknown_fields();
    PlTerm unknown_position_ = to_prolog(unknown("position"));
    PlTerm unknown_time_ = to_prolog(unknown("time"));
};

}  // namespace

PlTerm to_prolog(const policy::Request& request) {
    const PlTerm_var result;
    RequestWriter().write(result.C_, request);
    return result;
}

PlTerm to_prolog(std::span<const policy::Request> requests) {
    const RequestWriter writer;
    const PlTerm list = to_prolog(Term());
    const PlTerm_var item;
    for (auto request = requests.rbegin(); request != requests.rend(); ++request) {
        writer.write(item.C_, *request);
        check(PL_cons_list(list.C_, item.C_, list.C_));
    }
    return list;
}

policy::Request to_request(Term request) {
    policy::Request result;
    for (std::size_t i = 0; i < field_count; ++i) {
        if (!request[i].is("$unknown", 1)) result.fields[i] = request[i];
    }
    const Term position = request[field_count][0];
    const Term time = request[field_count][1];
    if (position.is("at", 2))
        result.context.position = {position[0].as_real(), position[1].as_real()};
    if (time.is_number()) {
        result.context.time = spacetime::Instant(std::chrono::seconds(time.as_integer()));
    }
    result.attributes = request[field_count][2];
    return result;
}

}  // namespace tacit::bridge
