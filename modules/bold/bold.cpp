#include "bold/bold.hpp"

#include "bold/hemodynamics.hpp"
#include "kernel/archive.hpp"
#include "procedural/procedural.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr double most_scans = 1e6;

} // namespace

Bold::Bold(Simulation& owner) : Module(owner), records_(owner.buffers().size() + 1) {
    Signals& signals = owner.signals();
    listen(signals.request_sent, [this](BufferId id) { records_[id].requested = true; });
    listen(signals.buffer_filled, [this](BufferId id) { records_[id].filled = true; });
    listen(signals.production_fired, [this](std::size_t) { selected_.reset(); });
    listen(signals.event_done, [this] { sample(); });
    listen(signals.clock_moving, [this](Time next) {
        if (std::exchange(eventful_, false))
            for (Record& record : records_) record.end_instant(simulation.now());
        if (clock_ == simulation.now()) clock_ = next;
    });
    if (const auto temporal = owner.model().find_buffer("temporal"))
        listen(signals.buffer_changed, [this, id = *temporal](BufferId changed) {
            records_[id].requested |= records_ticks_ && changed == id && simulation.buffer(id).touched &&
                                      simulation.buffer(id).full();
        });
}

void Bold::configure() { records_ticks_ = simulation.parameters().on(":record-ticks"); }

bool Bold::is_wanted() const { return simulation.parameters().on(":bold"); }

void Bold::reset() {
    records_.assign(records_.size(), {});
    clock_ = simulation.now();
    eventful_ = false;
    selected_.reset();
}

void Bold::sample() {
    eventful_ = true;
    for (BufferId id = 0; id < simulation.buffers().size(); ++id)
        records_[id].sample({simulation.query(id, symbols::state, symbols::busy),
                             simulation.query(id, symbols::state, symbols::error)});
    const auto selected = simulation.module<Procedural>().selected();
    records_.back().requested |= selected && selected != selected_;
    records_.back().sample({.busy = selected.has_value()});
    selected_ = selected;
}

void Bold::Record::sample(ModuleState state) {
    freed |= busy && !state.busy;
    busy |= state.busy;
    failed = state.error;
}

/// A request or a new chunk that takes no time is a demand at a point.
void Bold::Record::end_instant(Time time) {
    if (since && (!busy || freed || requested)) {
        demands.push_back({*since, time});
        since = requested ? std::optional(time) : std::nullopt;
    } else if (!since && busy && !(requested && (filled || failed || freed))) {
        since = time;
    } else if (!since && (requested || filled)) {
        demands.push_back({time, time});
    }
    busy = freed = failed = requested = filled = false;
}

std::string_view Bold::name_of(std::size_t record) const {
    return record + 1 == records_.size() ? "production"
                                         : std::string_view(simulation.buffer_info(record).name());
}

Table Bold::response() const {
    const std::string& file = simulation.model().source.name;
    if (clock_ != simulation.now())
        throw InputError(
            file, "the saved state does not say when the modules were busy; save it with --set :bold=t");
    const Hemodynamics hemodynamics(simulation.parameters(), file);
    const double scan = simulation.parameters().number(":bold-inc"),
                 scans = std::floor(to_seconds(clock_) / scan + 1e-9);
    if (scans < 1 || scans > most_scans)
        throw InputError(
            file, fmt::format("a BOLD response needs 1 to {:.0f} scans of :bold-inc, which is {} s, but the "
                              "run lasted {:.3f} s",
                              most_scans, scan, to_seconds(clock_)));
    Table table({real_column("time")});
    for (int k = 0; k < scans; ++k) table.add_row({(k + 0.5) * scan});

    const std::vector<std::string> pointwise = simulation.parameters().words(":point-predict");
    for (const std::string& name : pointwise)
        if (name != "production" && !simulation.model().find_buffer(name))
            throw InputError(file, fmt::format(":point-predict lists '{}', which is not a buffer", name));
    for (std::size_t i = records_.size() - 1, done = 0; done < records_.size(); i = done++) {
        Record record = records_[i];
        if (eventful_) record.end_instant(clock_);
        if (record.since) record.demands.push_back({*record.since, clock_});
        const std::vector spans = collect(record.demands, [](const Demand& each) {
            return std::pair(to_seconds(each.start), to_seconds(each.end));
        });
        Column column = real_column(std::string(name_of(i)), 4);
        column.numbers = collect(table.column("time").numbers, [&](double time) {
            return hemodynamics.response(spans, time, contains(pointwise, name_of(i)));
        });
        table.add_column(std::move(column));
    }
    return table;
}

void Bold::Demand::serialize(Archive& archive) {
    archive("start", start);
    archive("end", end);
}

void Bold::Record::serialize(Archive& archive) {
    archive("demands", demands);
    archive("since", since);
    archive("busy", busy);
    archive("freed", freed);
    archive("failed", failed);
    archive("requested", requested);
    archive("filled", filled);
}

void Bold::serialize(Archive& archive) {
    archive("clock", clock_);
    archive("eventful", eventful_);
    archive.section("records", [&] {
        for (std::size_t i = 0; i < records_.size(); ++i)
            if (i + 1 == records_.size() || archive.has_buffer(i)) archive(name_of(i), records_[i]);
    });
    selected_ = simulation.module<Procedural>().selected();
}

Table bold_response(const Simulation& simulation) {
    const Bold* bold = simulation.find_module<Bold>();
    if (bold == nullptr)
        throw InputError(simulation.model().source.name,
                         "a BOLD response needs the parameter :bold to be t from the start");
    return bold->response();
}

const ModuleDeclaration& bold_module() {
    static const ModuleDeclaration declaration = [] {
        ModuleDeclaration module{
            .name = "bold",
            .parameters = {flag_parameter(":bold", "nil",
                                          "Note when each module is busy, to predict its BOLD response; "
                                          "`run --bold` turns it on")},
            .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
                return simulation.parameters().on(":bold") ? std::make_unique<Bold>(simulation) : nullptr;
            },
            .adjustable = true};
        std::vector<ParameterDeclaration> others = Hemodynamics::parameters();
        others.push_back(
            {.name = ":point-predict",
             .accepts = accepts::words,
             .initial = "goal",
             .help = "The buffers for which each demand counts as one event, however long it lasts"});
        others.push_back(
            flag_parameter(":record-ticks", "t", "Whether each tick is a demand on the temporal buffer"));
        for (const ParameterDeclaration& parameter : others)
            module.parameters.push_back(needs(":bold", parameter));
        return module;
    }();
    return declaration;
}

} // namespace cogspan
