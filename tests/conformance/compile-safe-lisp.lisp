;; Pins: !safe-bind! and a variable slot compose, and a production with !bind! does not.
(clear-all)
(define-model compile-safe-lisp
(sgp :esc t :epl t :nu 1 :dat 0.2)
(chunk-type task step field count double)
(define-chunks count)
(define-chunks (g isa task step 1 field count count 0))
(p add =goal> step 1 field =slot =slot =n !safe-bind! =m (+ =n 1) ==> =goal> step 2 =slot =m)
(p double =goal> step 2 count =n !safe-eval! (< =n 100) ==> !safe-bind! =d (* 2 =n) =goal> step 3 double =d)
(p tell =goal> step 3 double =d !bind! =e (1+ =d) ==> !output! (=e) =goal> step 1)
(goal-focus g)
)
