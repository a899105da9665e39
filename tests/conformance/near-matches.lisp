;; Pins: under :ppm a slot may match nearly, at a cost in utility, and a perfect match may lose.
(clear-all)
(define-model near-matches
(sgp :esc t :ppm 2 :dat 0.5)
(chunk-type task size)
(define-chunks small middling large)
(define-chunks (g isa task size middling))
(set-similarities (small middling -0.2) (middling large -0.6))
(p if-small =goal> size small ==> =goal> size large)
(p if-middling =goal> size middling ==> =goal> size small)
(p if-large =goal> size large ==> =goal> size middling)
(spp (if-small :u 1) (if-middling :u 0.5) (if-large :u 0))
(goal-focus g)
)
