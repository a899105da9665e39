import re

import pytest

MODEL = """(sgp :esc t :mas 2 :ga 1 :mp 1 :blc 0.5 :ut 0) (chunk-type task step cue size)
(define-chunks fern moss) (add-dm (near cue fern size 1) (far cue moss size 2)) (goal-focus (step 1 cue fern))
(p ask =goal> step 1 ==> =goal> step 2 +retrieval> size 1)
(p differs =goal> cue =c - cue =c ==>)
(p ordered =goal> > step 5 ==>)
(p unfilled =goal> size =s ==>)
(p waits ?retrieval> state free buffer full ==> !stop!)
(p reads =retrieval> size 7 ==>)
(p computes =goal> step =s !eval! (> =s 9) ==>)
(p weak =goal> step 2 ==>) (spp weak :u -1)"""


@pytest.mark.parametrize(
    "line",
    [
        "ASK =goal> step wants 1, but it is 2",
        "DIFFERS =goal> cue wants anything but FERN (=c), but it is FERN",
        "ORDERED =goal> step wants > 5, but it is 2",
        "UNFILLED =goal> size wants a value for =s, but the slot is empty",
        "WAITS ?retrieval> state wants free, but it is busy",
        "READS =retrieval> wants a chunk, but the buffer is empty",
        "COMPUTES !eval! on line 10 wants a true result, but it is NIL",
        "WEAK it matches, but its utility -1 is under :ut 0",
        # 0.5 + (2 - ln 2), and so exp(-1.807) s
        "result: NEAR, at 0.214 s",
        "NEAR 1.807 0.500 1.307 0.000 0.000\n from FERN in goal: weight 1.000 x strength 1.307 = 1.307",
        "FAR -0.500 0.500 0.000 -1.000 0.000",
    ],
)
def test_explanation(cogspan, model, line):
    assert line in re.sub(" +", " ", cogspan("explain", model(MODEL), "--at", 0.1).stdout)


def test_it_explains_the_noisy_run_that_run_traces(cogspan, events, model):
    path = model(MODEL + "(sgp :ans 0.4)")
    ((time, name),) = events(path, "retrieved-chunk", "--seed", 3)
    assert f"{name}, at {time:.3f} s" in cogspan("explain", path, "--at", 60, "--seed", 3).stdout
