;; Pins: each use decays the faster, the more active the chunk was when it was last retrieved.
(clear-all)
(require-extra "spacing-effect")
(define-model spacing-effect
(sgp :esc t :eblse t :se-intercept 0.2 :se-scale 0.1 :lf 1.5 :rt -3 :dat 0.3)
(chunk-type fact n)
(add-dm (only isa fact n 1))
(set-base-levels (only 3 -100))
(p ask ?retrieval> state free buffer empty ==> +retrieval> n 1)
(p use =retrieval> ==>)
)
