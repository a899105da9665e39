;;; Says the price of the most similar house that it remembers. The driver gives the similarities.

(clear-all)

(define-model pricing
  (sgp :v nil :esc t :bll 0.5 :ans 0.2 :mp 8 :rt -50 :lf 0 :sim-hook "pricing-similarity")
  (chunk-type house rooms age price)
  (chunk-type task step rooms age price)
  (define-chunks (ask isa chunk) (guess isa chunk) (wait isa chunk) (learn isa chunk) (store isa chunk))
  (add-dm (usual isa house rooms 4 age 10 price 100))
  (goal-focus (isa task step wait))

  (p ask
     =goal> isa task step ask rooms =rooms age =age
   ==>
     =goal> step guess
     +retrieval> isa house rooms =rooms age =age)

  (p guess
     =goal> isa task step guess
     =retrieval> isa house price =price
   ==>
     =goal> step wait
     !eval! ("pricing-guess" =price))

  (p learn
     =goal> isa task step learn rooms =rooms age =age price =price
     ?imaginal> state free
   ==>
     =goal> step store
     +imaginal> isa house rooms =rooms age =age price =price)

  (p store
     =goal> isa task step store
     =imaginal> isa house
   ==>
     =goal> step wait))
