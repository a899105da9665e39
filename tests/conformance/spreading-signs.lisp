;; Pins: a name that starts with a sign is no chunk, so it takes no share of the source activation.
(clear-all)
(define-model spreading-signs
(sgp :esc t :mas 3 :ga 1 :lf 0.5)
(chunk-type sum left operator answer)
(define-chunks two)
(add-dm (fact isa sum left two answer 4))
(goal-focus (left two operator +))
(p ask =goal> answer nil ==> =goal> answer ? +retrieval> answer 4)
)
