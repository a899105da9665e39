(define-model ferry
  (sgp :esc t :lf 0.3 :rt -1 :ans 0.2)      ; subsymbolic times, with noise

  (chunk-type trip at)
  (chunk-type leg from to)
  (define-chunks quay mill weir lock)
  (add-dm (first-leg  isa leg from quay to mill)
          (second-leg isa leg from mill to weir)
          (third-leg  isa leg from weir to lock))
  (goal-focus (isa trip at quay))

  (p recall-leg
     =goal> at =here
     ?retrieval> state free buffer empty
   ==>
     +retrieval> from =here)

  (p sail
     =goal>
     =retrieval> to =there
   ==>
     =goal> at =there
     !output! (reached =there))

  (p moor
     =goal> at =here
     ?retrieval> buffer failure
   ==>
     -goal>
     !output! (moored at =here)))
