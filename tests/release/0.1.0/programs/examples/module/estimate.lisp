;;; Says how many things it sees.
(define-model estimate
  (sgp :weber-noise 0.1)

  (p glance
     ?numerosity> state free buffer empty
   ==>
     +numerosity> cmd estimate)

  (p report
     =numerosity> amount =amount
   ==>
     !output! (about =amount)
     !stop!))
