;; Pins: a modification that names a slot twice does nothing, also by way of a variable.
(clear-all)
(define-model modify-slot-twice
(sgp :dat 2)
(chunk-type task n which)
(define-chunks n)
(goal-focus (n 1 which n))
(p twice =goal> n 1 !eval! (< (mp-time) 3) ==> =goal> which nil n 2 n 3)
(p by-variable =goal> n 1 which =slot ==> =goal> =slot 2 n 3)
(p changed =goal> - n 1 ==> -goal>)
(spp twice :u 1)
)
