import json
import statistics


def test_the_error_of_an_estimate_grows_with_the_interval(cogspan, tmp_path):
    model = tmp_path / "clock.lisp"
    model.write_text(
        """(define-model clock
          (p start ?temporal> buffer empty ==> +temporal> isa time)
          (p stop =temporal> ticks 45 ==> !stop!))"""
    )
    trace = cogspan("run", model, "--trace", "jsonl", "--repeat", 200, "--seed", 1).stdout
    ticks = [event for event in map(json.loads, trace.splitlines()) if event["event"] == "tick"]

    def intervals(count):
        return [tick["time"] - 0.05 for tick in ticks if tick["detail"] == str(count)]

    for count in (20, 40):
        assert len(intervals(count)) == 200
        mean = statistics.mean(intervals(count))
        # The sum of 11 ms x 1.1^k, within three standard errors.
        assert abs(mean / (0.11 * (1.1**count - 1)) - 1) < 0.04
        assert 0.12 < statistics.stdev(intervals(count)) / mean < 0.24
