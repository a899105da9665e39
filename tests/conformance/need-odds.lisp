;; Pins: under :eal a source gains strength to what was needed in its company.
(clear-all)
(require-extra "associative-learning")
(define-model need-odds
(sgp :esc t :eal 0.5 :ga 0.5 :lf 0.2 :rt -9 :ol nil :dat 0.2 :nsji t)
(chunk-type task place next)
(chunk-type fact where)
(add-dm (shore where 0) (hill where 0) (crab isa fact where shore) (hare isa fact where hill))
(define-chunks (g isa task place shore next hill))
(p ask =goal> place =p ?retrieval> state free buffer empty ==> +retrieval> where =p)
(p go =goal> place =p next =q =retrieval> ==> =goal> place =q next =p)
(goal-focus g)
)
