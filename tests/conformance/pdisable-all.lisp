;; Pins: pdisable with no names takes every production so far, and @goal> with only a type leaves a chunk.
(clear-all)
(define-model pdisable-all
(chunk-type task n)
(goal-focus (n 1))
(p empty-it =goal> n 1 ==> @goal> isa task)
(p stop =goal> ==> !stop!)
(pdisable)
(penable empty-it)
(p notice =goal> n nil ==> -goal>)
)
