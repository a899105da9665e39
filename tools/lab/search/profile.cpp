#include "lab/search/profile.hpp"

#include "support/ranges.hpp"

namespace cogspan {
namespace {

/// How a walk's distance from the estimate grows. Strides are shares of the range.
struct Pace {
    double growth;
    double shortest_stride; ///< once the loss is over the threshold
    double longest_stride;
    bool goes_on = true; ///< to the bound, once the loss is over the threshold
};
constexpr Pace fine_pace{2, 1.0 / 32, 1.0 / 8}, quick_pace{4, 1.0 / 8, 1.0 / 4};
constexpr std::size_t fine_evaluations = 16; ///< what the fine pace takes for one parameter

/// The first place lies just beyond the expected interval, and so far out that one run can tell it from the
/// estimate.
constexpr double first_half_widths = 1.25, first_run_errors = 4;
constexpr Index most_runs = 8; ///< at one place
/// Tries of a refit at one place, where the rise is near the threshold and where it is far over it.
constexpr int most_refits = 4, most_far_refits = 1;
constexpr double far_over = 25;
/// An end of the interval is sought by more stops, unless one beside it is within the first factor of the
/// threshold, or within the second of a straight line.
constexpr double near_threshold = 1.5;
constexpr double nearly_straight = 1.5;
constexpr int most_halvings = 3;
/// A dip is a lead if it is under this share of the hill before it, or that far under the optimum, as a share
/// of the threshold.
constexpr double deep_dip = 0.25;

/// From the estimate towards one bound of one parameter. It asks for runs, so that many walks can share a
/// batch.
class Walk {
public:
    struct Stop {
        double distance = 0;
        Reading reading;
    };

    Walk(const Optimum& optimum, Index parameter, int side, Pace pace)
        : optimum_(&optimum), gauge_(optimum, parameter), parameter_(parameter), side_(side), pace_(pace),
          room_(side > 0 ? 1 - optimum.estimate[parameter] : optimum.estimate[parameter]),
          stops_{{0, {.refitted = optimum.estimate}}} {
        const double first = std::max(first_half_widths * optimum.half_width[parameter],
                                      first_run_errors * optimum.run_error[parameter]);
        if (room_ > 0) aim(std::min({first, room_, quick_pace.longest_stride}));
    }

    std::optional<Sampler::Order> order() {
        if (runs_ == 0) return {};
        return Sampler::Order{&sample_, runs_};
    }

    /// Once that order is filled.
    void advance() {
        const Reading reading = gauge_.read(sample_);
        // A refit that made things worse has nothing to say.
        const bool is_better = !earlier_ || reading.unrefitted < earlier_->unrefitted;
        const int allowed = reading.rise > far_over * threshold() ? most_far_refits : most_refits;
        if (is_better && reading.is_off_ridge && refits_++ < allowed) {
            earlier_ = reading;
            ask(reading.refitted);
        } else if (is_better && reading.is_undecided &&
                   2 * runs_ <= std::min(most_runs, optimum_->centre.runs() / 2)) {
            earlier_.reset();
            runs_ *= 2;
        } else {
            arrive(is_better ? reading : *earlier_);
        }
    }

    /// Between the estimate and a first stop that is nearly straight, the profile is that of the slopes, bent
    /// to meet the stop.
    void fill_in() {
        const bool is_tried = stops_.size() > 1;
        if (is_tried && !is_straight(stops_[1])) return;
        const Stop end = is_tried ? stops_[1] : Stop{room_};
        for (const double half_widths : {0.5, 0.8, 1.1, 1.5, 2.5}) {
            const double distance = std::min(half_widths * optimum_->half_width[parameter_], room_);
            if (distance == 0 || (distance >= end.distance && is_tried)) break;
            Reading reading = gauge_.expect(at(optimum_->estimate, distance));
            reading.rise *= std::pow(std::lerp(1.0, end.reading.steepness, distance / end.distance), 2);
            insert({distance, reading});
        }
    }

    const std::vector<Stop>& stops() const { return stops_; }
    double place(double distance) const {
        return std::clamp(optimum_->estimate[parameter_] + side_ * distance, 0.0, 1.0);
    }
    bool is_traced() const { return runs_ == 0 || first_over() < stops_.size(); }
    double near_end() const { return crossing(first_over()); }
    double far_end() const { return crossing(last_under() + 1); }

    void add_leads(std::vector<Reading>& leads) const {
        // A fit that misses by far has a high threshold, which must not hide a better one.
        const double notable = std::min(threshold(), std::max(optimum_->centre.loss, optimum_->stated_loss));
        double hill = 0;
        for (std::size_t i = 1; i < stops_.size(); ++i) {
            const Reading &before = stops_[i - 1].reading, &here = stops_[i].reading;
            hill = std::max(hill, before.rise);
            const bool is_lowest = here.rise < before.rise &&
                                   (i + 1 == stops_.size() || here.rise <= stops_[i + 1].reading.rise);
            // Predictions that come back past the optimum's may have met them between two stops.
            const bool came_back = side_ * here.shift < 0 && side_ * before.shift > 0 &&
                                   here.rise > notable && here.rest < deep_dip * here.rise;
            if ((is_lowest && here.rise < -deep_dip * notable) ||
                (hill > notable && (came_back || (is_lowest && here.rise < deep_dip * hill))))
                leads.push_back(here);
        }
    }

private:
    double threshold() const { return optimum_->threshold[parameter_]; }
    static bool is_straight(const Stop& stop) {
        return 1 / nearly_straight < stop.reading.steepness && stop.reading.steepness < nearly_straight;
    }
    bool is_over(const Stop& stop) const { return stop.reading.rise > threshold(); }
    std::size_t first_over() const {
        return std::ranges::find_if(stops_, [&](const Stop& stop) { return is_over(stop); }) - stops_.begin();
    }
    std::size_t last_under() const {
        std::size_t last = stops_.size() - 1;
        while (is_over(stops_[last])) --last;
        return last;
    }

    /// The distance at which the threshold is passed before that stop. The root of a rise is nearly straight.
    double crossing(std::size_t over) const {
        if (over == stops_.size()) return room_;
        const Stop &inner = stops_[over - 1], &outer = stops_[over];
        const double low = std::sqrt(std::max(inner.reading.rise, 0.0)), high = std::sqrt(outer.reading.rise);
        return std::lerp(inner.distance, outer.distance, (std::sqrt(threshold()) - low) / (high - low));
    }

    Vector at(Vector point, double distance) const {
        point[parameter_] = place(distance);
        return inside_cube(point);
    }

    void ask(Vector point) {
        sample_ = {std::move(point), parameter_};
        runs_ = 1;
    }

    /// The other parameters start on the line through the two nearest stops.
    void aim(double distance) {
        distance_ = distance;
        refits_ = 0;
        earlier_.reset();
        if (stops_.size() == 1) return ask(gauge_.expect(at(optimum_->estimate, distance)).refitted);
        const auto outer =
            std::ranges::lower_bound(stops_.begin(), stops_.end() - 1, distance, {}, &Stop::distance);
        const Stop &from = *(outer - 1), &to = *outer;
        const double share =
            std::min((distance - from.distance) / (to.distance - from.distance), 1 + pace_.growth);
        ask(at(from.reading.refitted + share * (to.reading.refitted - from.reading.refitted), distance));
    }

    void insert(Stop stop) {
        if (contains(stops_, stop.distance, &Stop::distance)) return;
        const auto after = std::ranges::upper_bound(stops_, stop.distance, {}, &Stop::distance);
        stops_.insert(after, std::move(stop));
    }

    void arrive(Reading reading) {
        insert({distance_, std::move(reading)});
        runs_ = 0;
        if (const double reached = stops_.back().distance;
            reached < room_ && (pace_.goes_on || first_over() == stops_.size())) {
            const double least = first_over() < stops_.size() ? pace_.shortest_stride : 0;
            const double stride = std::clamp(reached * (pace_.growth - 1), least, pace_.longest_stride);
            return aim(room_ - reached < 1.5 * stride ? room_ : reached + stride);
        }
        const std::size_t over = last_under() + 1;
        if (over == stops_.size() || halvings_++ == most_halvings) return;
        const Stop &inner = stops_[over - 1], &outer = stops_[over];
        if (!is_straight(outer) && inner.reading.rise < threshold() / near_threshold &&
            outer.reading.rise > threshold() * near_threshold)
            aim((inner.distance + outer.distance) / 2);
    }

    const Optimum* optimum_;
    Gauge gauge_;
    Index parameter_;
    int side_;
    Pace pace_;
    double room_;
    std::vector<Stop> stops_; ///< by distance, from the estimate's own
    int halvings_ = 0;

    // The place in hand:
    double distance_ = 0;
    Sample sample_;
    Index runs_ = 0; ///< 0 once the walk is over
    int refits_ = 0;
    std::optional<Reading> earlier_; ///< before the last refit
};

/// One turn for each walk that the evaluations allow. Returns whether any had one.
bool advance_together(Sampler& sampler, std::vector<Walk>& walks) {
    const std::vector<Problem::Part>& parts = sampler.problem().parts;
    std::vector<std::size_t> costs(parts.size());
    std::vector<Sampler::Order> orders;
    std::vector<Walk*> served;
    for (Walk& walk : walks) {
        const std::optional<Sampler::Order> order = walk.order();
        if (!order) continue;
        std::vector<std::size_t> with = costs;
        for (std::size_t part = 0; part < parts.size(); ++part)
            if (contains(parts[part].parameters, order->sample->only_for))
                with[part] += order->runs - order->sample->runs();
        if (!sampler.affords(std::ranges::max(with))) continue;
        costs = with;
        orders.push_back(*order);
        served.push_back(&walk);
    }
    sampler.fill(orders);
    for (Walk* walk : served) walk->advance();
    return !served.empty();
}

Profiles trace(Sampler& sampler, const Optimum& optimum, Pace pace) {
    std::vector<Walk> walks;
    for (Index parameter = 0; parameter < optimum.estimate.size(); ++parameter)
        for (const int side : {-1, 1}) walks.emplace_back(optimum, parameter, side, pace);
    while (advance_together(sampler, walks)) {
    }

    Profiles all;
    for (Index parameter = 0; parameter < optimum.estimate.size(); ++parameter) {
        Walk &down = walks[2 * parameter], &up = walks[2 * parameter + 1];
        Profile& profile = all.parameters.emplace_back();
        profile.threshold = optimum.threshold[parameter];
        profile.is_traced = down.is_traced() && up.is_traced();
        for (Walk* walk : {&down, &up}) {
            walk->add_leads(all.leads);
            walk->fill_in();
            for (const Walk::Stop& stop : walk->stops())
                if (walk == &up || stop.distance > 0)
                    profile.points.push_back({walk->place(stop.distance), stop.reading.rise});
        }
        std::ranges::stable_sort(profile.points, {}, &Profile::Point::place);
        profile.near = {down.place(down.near_end()), up.place(up.near_end())};
        profile.all = {down.place(down.far_end()), up.place(up.far_end())};
    }
    std::ranges::stable_sort(all.leads, {}, &Reading::rise);
    return all;
}

} // namespace

Profiles trace_profiles(Sampler& sampler, const Optimum& optimum, std::size_t evaluations) {
    return trace(sampler, optimum,
                 evaluations >= fine_evaluations * sampler.problem().dimensions() ? fine_pace : quick_pace);
}

std::vector<Profile> trace_near(Sampler& sampler, const Optimum& optimum) {
    Pace pace = fine_pace;
    pace.goes_on = false;
    return trace(sampler, optimum, pace).parameters;
}

} // namespace cogspan
